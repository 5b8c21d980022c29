package frames

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tizon-mcp/tizon/internal/protocol"
)

// Member is a name and a value of a JSON object.
type Member struct {
	Name  string
	Value any
}

// Object is a JSON object that keeps its members in order.
type Object []Member

// MarshalJSON writes the members in order.
func (o Object) MarshalJSON() ([]byte, error) {
	members := make([]string, len(o))
	for i, m := range o {
		members[i] = protocol.JSON(m.Name) + ":" + protocol.JSON(m.Value)
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

// Text returns the member of that name if it is a Go string, or "".
func (o Object) Text(name string) string {
	s, _ := o.member(name).Value.(string)
	return s
}

func (o Object) member(name string) Member {
	if at := slices.IndexFunc(o, func(m Member) bool { return m.Name == name }); at >= 0 {
		return o[at]
	}
	return Member{}
}

// with returns a copy in which name has that value.
func (o Object) with(name string, value any) Object {
	o = slices.Clone(o)
	if at := slices.IndexFunc(o, func(m Member) bool { return m.Name == name }); at >= 0 {
		o[at].Value = value
		return o
	}
	return append(o, Member{name, value})
}

// raw returns a value of what readMembers read, or nil if there is none.
func (o Object) raw(name string) json.RawMessage { return o.member(name).raw() }

func (m Member) raw() json.RawMessage {
	raw, _ := m.Value.(json.RawMessage)
	return raw
}

// readMembers returns a JSON object's members in order, each a [json.RawMessage]. It
// returns nil for anything else.
func readMembers(raw []byte) Object {
	d := json.NewDecoder(strings.NewReader(string(raw)))
	if token, err := d.Token(); err != nil || token != json.Delim('{') {
		return nil
	}
	var members Object
	for d.More() {
		token, err := d.Token()
		var value json.RawMessage
		if err != nil || d.Decode(&value) != nil {
			return nil
		}
		name, _ := token.(string)
		members = append(members, Member{name, value})
	}
	return members
}
