package rpc

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tizon-mcp/tizon/internal/wire"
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
		return refuseBatch("Un lote lleva de 1 a %d mensajes y este lleva %d.", maxBatch, len(items))
	}
	messages := make([]message, len(items))
	for i, item := range items {
		messages[i], _ = readMessage(item)
		if cmp.Or(in.Version, batchVersion) != batchVersion || cmp.Or(messages[i].Params.Meta.Version, batchVersion) != batchVersion {
			return refuseBatch("Solo la versión %s de MCP tiene lotes: envía los mensajes uno por uno.", batchVersion)
		}
		if messages[i].method() == mcp.MethodInitialize {
			return refuseBatch("%s no puede ir en un lote: envíalo solo.", mcp.MethodInitialize)
		}
	}

	var answers []json.RawMessage
	whole := Reply{Status: http.StatusOK}
	for _, m := range messages {
		reply := e.answerOne(ctx, in, m)
		if reply.Message != nil {
			answers = append(answers, inVersion(batchVersion, reply.Message))
		}
		if reply.Needed != wire.Anyone { // such a caller can have changed nothing, and may send it all again
			whole.Status, whole.Needed = reply.Status, reply.Needed
		}
	}
	if len(answers) == 0 {
		return Reply{Status: http.StatusAccepted}
	}
	whole.Message, _ = json.Marshal(answers) // each has just been encoded
	return whole
}

func refuseBatch(format string, args ...any) Reply {
	return refuse(http.StatusBadRequest, nil, mcp.INVALID_REQUEST, fmt.Sprintf(format, args...)+" Nada cambió.")
}
