package api

import (
	"context"
	"time"

	"github.com/tizon-mcp/tizon/core/kitchen"
	"github.com/tizon-mcp/tizon/core/mcp/access/keystore"
)

// KeysOf returns a kitchen's keys, until it has a keystore.Store of its own.
func KeysOf(k *kitchen.Kitchen) keystore.Store { return kitchenKeys{k} }

type kitchenKeys struct{ *kitchen.Kitchen }

func keyOf(k kitchen.Key, err error) (keystore.Key, error) {
	return keystore.Key{ID: k.ID, Name: k.Name, Role: k.Role.Word(), Screen: k.Screen, Client: k.Client, Signer: k.Seal,
		Created: k.Created, Expires: k.Expires, Pending: k.IsPending(), Next: k.Turn, Suspended: k.Suspended, Reused: k.Reused}, err
}

func (k kitchenKeys) Key(ctx context.Context, id string) (keystore.Key, error) {
	return keyOf(k.Kitchen.Key(ctx, id))
}

func (k kitchenKeys) Keys(ctx context.Context) (all []keystore.Key, err error) {
	live, err := k.Kitchen.Keys(ctx)
	if err != nil {
		return nil, err
	}
	reused, err := k.ReusedGrants(ctx)
	for _, key := range append(live, reused...) {
		one, _ := keyOf(key, nil)
		all = append(all, one)
	}
	return all, err
}

func (k kitchenKeys) IssueKey(ctx context.Context, key keystore.Key, within time.Duration) (keystore.Key, error) {
	role, _ := kitchen.ParseRole(key.Role)
	return keyOf(k.Kitchen.IssueKey(ctx, kitchen.Key{Name: key.Name, Role: role, Screen: key.Screen, Client: key.Client, Seal: key.Signer}, within))
}

func (k kitchenKeys) RedeemLink(ctx context.Context, id string) (keystore.Key, error) {
	return keyOf(k.Kitchen.RedeemLink(ctx, id))
}

func (k kitchenKeys) ReactivateKey(ctx context.Context, id string) (keystore.Key, error) {
	return keyOf(k.Kitchen.ReactivateKey(ctx, id))
}

func (k kitchenKeys) RenewGrant(ctx context.Context, r keystore.Renewal) (keystore.Key, error) {
	return keyOf(k.Kitchen.RenewGrant(ctx, kitchen.Renewal{ID: r.ID, Turn: r.Number, Holder: r.Holder, Replace: r.Replace}))
}
