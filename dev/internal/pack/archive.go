package pack

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"time"

	"github.com/tizon-mcp/tizon/dev/internal/build"
)

// Entries carry the time of the release, not a fixed one. Web servers tell
// versions of a file apart by time and size, and index.html keeps its size.

// zipped returns files as a zip in which only executable may be run.
func zipped(files build.Files, executable string) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range files.Names() {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now().UTC()}
		header.SetMode(mode(name, executable))
		entry, err := archive.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := entry.Write(files[name]); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}

// tarred returns files as a .tar.gz in which only executable may be run.
func tarred(files build.Files, executable string) ([]byte, error) {
	var out bytes.Buffer
	compressed := gzip.NewWriter(&out)
	archive := tar.NewWriter(compressed)
	for _, name := range files.Names() {
		header := &tar.Header{
			Name:    name,
			Size:    int64(len(files[name])),
			Mode:    int64(mode(name, executable)),
			ModTime: time.Now().Truncate(time.Second),
		}
		if err := archive.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := archive.Write(files[name]); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), compressed.Close())
	return out.Bytes(), err
}

func mode(name, executable string) fs.FileMode {
	if name == executable {
		return 0o755
	}
	return 0o644
}
