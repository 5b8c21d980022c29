package testkit

import "regexp"

var checksumFields = regexp.MustCompile(`(?m)(,"total":\d+)?,"crc":\d+}$`)

// WithoutChecksums returns a backup as the first release wrote it, which a test
// can edit and still restore.
func WithoutChecksums(backup string) string {
	return checksumFields.ReplaceAllString(backup, "}")
}
