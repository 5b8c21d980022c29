// Package starter copies examples/starter into a module of its own, outside the checkout,
// and runs it on every host. Its tests need the e2e build tag.
package starter
