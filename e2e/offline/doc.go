// Package offline tests how the playground loads, fails to load, updates and
// works without a network. Its tests need Chromium and the e2e build tag.
package offline
