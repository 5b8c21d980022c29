package serve

import (
	"errors"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

// An Address is a place to listen on.
type Address struct{ tcp *net.TCPAddr }

// parseAddress reads HOST:PORT, or a bare port, which is on loopback.
func parseAddress(text string) (Address, error) {
	hostPort := strings.TrimSuffix(strings.TrimPrefix(text, "http://"), "/")
	if _, err := strconv.Atoi(hostPort); err == nil {
		hostPort = "127.0.0.1:" + hostPort
	}
	tcp, err := net.ResolveTCPAddr("tcp", hostPort)
	if err != nil {
		return Address{}, fmt.Errorf("%q is not an address to listen on (%w); write HOST:PORT, such as 127.0.0.1:3000", text, err)
	}
	return Address{tcp}, nil
}

func (a Address) String() string { return a.tcp.String() }

// IsLoopback reports whether only this machine can reach the address.
func (a Address) IsLoopback() bool { return a.tcp.IP.IsLoopback() }

// Listen opens the address. When its port is taken, the error says what to do
// with the flag of the given name.
func (a Address) Listen(flag string) (net.Listener, error) {
	const windowsAddressInUse = syscall.Errno(10048)
	listener, err := net.ListenTCP("tcp", a.tcp)
	switch {
	case errors.Is(err, syscall.EADDRINUSE), errors.Is(err, windowsAddressInUse):
		other := *a.tcp
		other.Port = other.Port%65535 + 1
		return nil, fmt.Errorf("port %d is already in use, perhaps by another copy of this server; stop that program, or choose another port: %s %s", a.tcp.Port, flag, &other)
	case err != nil:
		return nil, fmt.Errorf("%w; choose another address with %s", err, flag)
	}
	return listener, nil
}

// URL returns where a browser on this machine finds the listener.
func URL(listener net.Listener) string {
	tcp := *listener.Addr().(*net.TCPAddr)
	if tcp.IP.IsUnspecified() {
		tcp.IP = net.IPv4(127, 0, 0, 1)
	}
	return "http://" + tcp.String()
}

// networkURLs returns where other devices may find the listener, the likeliest first.
func networkURLs(listener net.Listener) []string {
	listening := listener.Addr().(*net.TCPAddr)
	own, _ := net.InterfaceAddrs() // without them there is no link, and the page says so
	var urls []string
	for _, address := range own {
		network, ok := address.(*net.IPNet)
		if ok && network.IP.IsGlobalUnicast() && (listening.IP.IsUnspecified() || listening.IP.Equal(network.IP)) {
			urls = append(urls, "http://"+(&net.TCPAddr{IP: network.IP, Port: listening.Port}).String())
		}
	}
	// Wi-Fi is mostly in these two ranges. Containers' networks mostly are not.
	rank := func(url string) int {
		return slices.IndexFunc([]string{"192.168.", "10.", ""}, func(start string) bool { return strings.HasPrefix(url, "http://"+start) })
	}
	slices.SortStableFunc(urls, func(a, b string) int { return rank(a) - rank(b) })
	return urls
}
