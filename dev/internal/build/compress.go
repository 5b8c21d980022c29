package build

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/andybalholm/brotli"
	"golang.org/x/sync/errgroup"
)

const (
	cacheFrom = 256 << 10 // smaller files compress faster than they are worth keeping
	cacheLife = 5 * 24 * time.Hour
)

type codec struct {
	ext    string
	level  int
	writer func(w io.Writer, level int) (io.WriteCloser, error)
	reader func(r io.Reader) (io.Reader, error)
}

func brotliCodec(level int) codec {
	return codec{".br", level,
		func(w io.Writer, level int) (io.WriteCloser, error) {
			return brotli.NewWriterOptions(w, brotli.WriterOptions{Quality: level, LGWin: 24}), nil
		},
		func(r io.Reader) (io.Reader, error) { return brotli.NewReader(r), nil },
	}
}

func gzipCodec(level int) codec {
	return codec{".gz", level,
		func(w io.Writer, level int) (io.WriteCloser, error) { return gzip.NewWriterLevel(w, level) },
		func(r io.Reader) (io.Reader, error) { return gzip.NewReader(r) },
	}
}

func (c codec) encode(data []byte) ([]byte, error) {
	var out bytes.Buffer
	w, err := c.writer(&out, c.level)
	if err != nil {
		return nil, err
	}
	if _, err := w.Write(data); err != nil {
		return nil, err
	}
	err = w.Close()
	return out.Bytes(), err
}

func (c codec) decodesTo(packed, data []byte) bool {
	r, err := c.reader(bytes.NewReader(packed))
	if err != nil {
		return false
	}
	unpacked, err := io.ReadAll(r)
	return err == nil && bytes.Equal(unpacked, data)
}

// compressor keeps its larger results by content hash, because brotli's best
// level takes about a minute on the server module. The cache is only ever a
// shortcut: an entry is used if it decodes to the file, and a failure to keep
// one fails nothing.
type compressor struct {
	codecs []codec
	cache  string // "" when the system has no cache folder
}

func newCompressor(quick bool) compressor {
	c := compressor{codecs: []codec{brotliCodec(brotli.BestCompression), gzipCodec(gzip.BestCompression)}}
	if quick {
		c.codecs = []codec{brotliCodec(4), gzipCodec(4)}
	}
	c.cache = cachePath("compressed")
	return c
}

// twins returns a .br and a .gz for each file, made in parallel, largest first.
func (c compressor) twins(files Files) (Files, error) {
	names := files.Names()
	slices.SortStableFunc(names, func(a, b string) int { return len(files[b]) - len(files[a]) })
	var (
		group errgroup.Group
		mu    sync.Mutex
		twins = Files{}
	)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, name := range names {
		for _, codec := range c.codecs {
			group.Go(func() error {
				packed, err := c.compress(codec, name, files[name])
				mu.Lock()
				defer mu.Unlock()
				twins[name+codec.ext] = packed
				return err
			})
		}
	}
	err := group.Wait()
	c.prune()
	return twins, err
}

func (c compressor) compress(codec codec, name string, data []byte) ([]byte, error) {
	if c.cache == "" || len(data) < cacheFrom {
		return codec.encode(data)
	}
	entry := filepath.Join(c.cache, fmt.Sprintf("%x-%d%s", sha256.Sum256(data), codec.level, codec.ext))
	if packed, err := os.ReadFile(entry); err == nil && codec.decodesTo(packed, data) {
		_ = os.Chtimes(entry, time.Time{}, time.Now())
		return packed, nil
	}
	progress("compressing %s%s at level %d", name, codec.ext, codec.level)
	packed, err := codec.encode(data)
	if err == nil && os.MkdirAll(c.cache, 0o755) == nil {
		_ = os.WriteFile(entry, packed, 0o644)
	}
	return packed, err
}

// prune forgets the entries that no build has used lately.
func (c compressor) prune() {
	entries, _ := os.ReadDir(c.cache)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > cacheLife {
			_ = os.Remove(filepath.Join(c.cache, entry.Name()))
		}
	}
}
