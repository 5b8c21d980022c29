package frames

import (
	"encoding/json"
	"slices"

	"github.com/tizon-mcp/tizon/internal/protocol"
)

// Elicitation is the capability of a client that can show a server's form.
var Elicitation = Member{"elicitation", Object{{"form", Object{}}}}

// Question is a form that an input_required result asks the user to fill in.
type Question struct {
	Key     string // the server's name for it, which the response repeats
	Message string
	Fields  []Argument
}

// readQuestions returns the forms among a result's inputRequests. A server may ask
// for nothing else, because forms are the only capability that the page declares.
func readQuestions(inputRequests json.RawMessage) []Question {
	var questions []Question
	for _, m := range readMembers(inputRequests) {
		var request struct {
			Method string `json:"method"`
			Params struct {
				Mode    string `json:"mode"`
				Message string `json:"message"`
				Schema  schema `json:"requestedSchema"`
			} `json:"params"`
		}
		_ = json.Unmarshal(m.raw(), &request) // keep whatever has the expected types
		if request.Method == "elicitation/create" && request.Params.Mode != "url" {
			questions = append(questions, Question{m.Name, request.Params.Message, request.Params.Schema.arguments()})
		}
	}
	return questions
}

// Accept is the member of inputResponses that answers q with a form's fields.
func (q Question) Accept(fields map[string]string) Member {
	return Member{q.Key, Object{{"action", "accept"}, {"content", readFields(q.Fields, fields)}}}
}

// Decline is the member of inputResponses that refuses to answer q.
func (q Question) Decline() Member { return Member{q.Key, Object{{"action", "decline"}}} }

// Retry returns the request of an [InputRequired] exchange again, under a new id. It
// carries the responses, and the server's requestState if there was one.
func (e *Exchange) Retry(id int, responses ...Member) Request {
	r := e.Resendable()
	frame := readMembers([]byte(r.Body))
	params := slices.DeleteFunc(readMembers(frame.raw("params")), func(m Member) bool {
		return m.Name == "inputResponses" || m.Name == "requestState" // those of an earlier round
	})
	if len(responses) > 0 {
		params = params.with("inputResponses", Object(responses))
	}
	if state := readMembers(e.Answer.Result).raw("requestState"); state != nil {
		params = params.with("requestState", state)
	}
	r.Body = protocol.JSON(frame.with("id", id).with("params", params))
	return r
}
