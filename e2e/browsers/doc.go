// Package browsers tries each screen in WebKit, which is what an iPad runs, and in
// Firefox. The other browser tests use Chromium. These need the e2e build tag, and
// WebKitWebDriver, Xvfb, Firefox and geckodriver on the PATH.
package browsers
