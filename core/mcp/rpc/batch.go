package rpc

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tizon-mcp/tizon/internal/lang"
	"github.com/tizon-mcp/tizon/internal/protocol"
)

const (
	// batchVersion is the only version of MCP that has batches. It is also the
	// one to assume when a client names none.
	batchVersion = mcp.ProtocolVersion20250326

	maxBatch = 50
)

// answerBatch answers the messages of a JSON array, in order. A batch that
// cannot be answered whole is refused before any of it runs.
func (e Endpoint) answerBatch(ctx context.Context, in Request) Reply {
	var items []json.RawMessage
	_ = json.Unmarshal(in.Message, &items) // the caller has seen that it is an array
	if len(items) == 0 || len(items) > maxBatch {
		return e.refuseBatch("Un lote lleva de 1 a %d mensajes y este lleva %d.",
			"A batch has 1 to %d messages, and this one has %d.", maxBatch, len(items))
	}
	messages := make([]message, len(items))
	for i, item := range items {
		messages[i], _ = readMessage(item)
		if cmp.Or(in.Version, batchVersion) != batchVersion || cmp.Or(messages[i].Params.Meta.Version, batchVersion) != batchVersion {
			return e.refuseBatch("Solo la versión %s de MCP tiene lotes: envía los mensajes uno por uno.",
				"Only version %s of MCP has batches: send the messages one by one.", batchVersion)
		}
		if messages[i].method() == mcp.MethodInitialize {
			return e.refuseBatch("%s no puede ir en un lote: envíalo solo.",
				"%s cannot go in a batch: send it by itself.", mcp.MethodInitialize)
		}
	}

	var answers []json.RawMessage
	whole := Reply{Status: http.StatusOK}
	for _, m := range messages {
		reply := e.answerOne(ctx, in, m)
		if reply.Message != nil {
			answers = append(answers, inVersion(batchVersion, reply.Message))
		}
		// A caller whose role is too small can only have read, so the whole batch gets
		// the 403, and is safe to send again with a larger role.
		if reply.Needed != protocol.Anyone {
			whole.Status, whole.Needed = reply.Status, reply.Needed
		}
	}
	if len(answers) == 0 {
		return Reply{Status: http.StatusAccepted}
	}
	whole.Message, _ = json.Marshal(answers) // each has just been encoded
	return whole
}

func (e Endpoint) refuseBatch(es, en string, args ...any) Reply {
	return e.refuse(http.StatusBadRequest, nil, mcp.INVALID_REQUEST, "%s Nada cambió.", "%s Nothing changed.", lang.F(es, en, args...))
}
