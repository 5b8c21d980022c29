package api

import (
	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/access/keystore"
)

// KeysOf forwards to k.Keys until its callers have moved.
func KeysOf(k *kitchen.Kitchen) keystore.Store {
	if k == nil {
		return nil
	}
	return k.Keys
}
