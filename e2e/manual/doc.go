// Package manual tests the manual inside the built site. Its tests need the e2e build tag.
package manual
