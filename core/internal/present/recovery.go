package present

import (
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/internal/wire"
)

func recovery(r kitchen.Recovery) wire.Recovery { return wire.Recovery(r) }
