// Package install tests each way of getting Tizón, from a copy of the checkout
// that is gone by the time the binary runs. Its tests need git, tar, Node,
// Chromium and the e2e build tag.
package install
