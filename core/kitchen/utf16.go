package kitchen

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"unicode/utf16"
	"unicode/utf8"
)

// asUTF8 drops a byte order mark, and converts the UTF-16 that one announces.
// Windows PowerShell writes that for `tizon export > file`.
func asUTF8(r io.Reader) io.Reader {
	buffered := bufio.NewReader(r)
	start, _ := buffered.Peek(3)
	for mark, order := range map[string]binary.ByteOrder{
		"\xEF\xBB\xBF": nil, "\xFF\xFE": binary.LittleEndian, "\xFE\xFF": binary.BigEndian,
	} {
		if !bytes.HasPrefix(start, []byte(mark)) {
			continue
		}
		_, _ = buffered.Discard(len(mark)) // Peek has buffered it
		if order != nil {
			return &utf16Reader{source: buffered, order: order}
		}
		break
	}
	return buffered
}

type utf16Reader struct {
	source  io.Reader
	order   binary.ByteOrder
	pending []byte
}

func (u *utf16Reader) Read(p []byte) (n int, err error) {
	for len(u.pending) < len(p) && err == nil {
		var r, low rune
		if r, err = u.unit(); err == nil && utf16.IsSurrogate(r) {
			low, err = u.unit()
			r = utf16.DecodeRune(r, low)
		}
		if err == nil {
			u.pending = utf8.AppendRune(u.pending, r)
		}
	}
	n = copy(p, u.pending)
	u.pending = u.pending[n:]
	return n, err
}

func (u *utf16Reader) unit() (rune, error) {
	var b [2]byte
	_, err := io.ReadFull(u.source, b[:])
	return rune(u.order.Uint16(b[:])), err
}
