package sim

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"syscall"
	"time"

	"github.com/dendra-hw/dendra/internal/outfile"
)

// cacheLifetime is how long a build stays in the cache unused.
const cacheLifetime = 30 * 24 * time.Hour

// cacheDir returns the folder of simulator builds: $DENDRA_CACHE, or one in the user's cache.
func cacheDir() (string, error) {
	dir := os.Getenv("DENDRA_CACHE")
	if dir == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("no folder for simulator builds: set DENDRA_CACHE (%w)", err)
		}
		dir = filepath.Join(user, "dendra")
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", fmt.Errorf("no folder for simulator builds: set DENDRA_CACHE (%w)", err)
	}
	return filepath.Abs(dir)
}

// A builder follows a recipe in an empty folder, and returns the file that it made there.
type builder func(dir string) (string, error)

// cached returns the file that the programs make of a recipe, from the cache if it is there. Entries appear
// whole, so that runs can share a cache.
func cached(programs []string, r recipe, build builder) (string, error) {
	cache, err := cacheDir()
	if err != nil {
		return "", err
	}
	return keptIn(cache, programs, r, build)
}

// building holds a lock for each entry, so that one goroutine makes it and the others find it.
var building sync.Map

func keptIn(cache string, programs []string, r recipe, build builder) (string, error) {
	key, err := r.key(programs)
	if err != nil {
		return "", err
	}
	entry := filepath.Join(cache, key+entrySuffix)
	lock, _ := building.LoadOrStore(entry, new(sync.Mutex))
	lock.(*sync.Mutex).Lock()
	defer lock.(*sync.Mutex).Unlock()
	return entry, makeEntry(entry, build)
}

func makeEntry(entry string, build builder) error {
	if _, err := os.Stat(entry); err == nil {
		_ = os.Chtimes(entry, time.Time{}, time.Now()) // a read-only cache still serves
		return nil
	}
	dir, err := os.MkdirTemp("", "dendra-build-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	built, err := build(dir)
	if err != nil {
		return err
	}
	evictUnused(filepath.Dir(entry))
	return copyFile(built, entry)
}

// scratchBuilds is a cache that lasts until it is removed.
type scratchBuilds struct {
	once sync.Once
	dir  string
	err  error
}

func (s *scratchBuilds) get(programs []string, r recipe, build builder) (string, error) {
	if s.once.Do(func() { s.dir, s.err = os.MkdirTemp("", "dendra-builds-") }); s.err != nil {
		return "", s.err
	}
	return keptIn(s.dir, programs, r, build)
}

func (s *scratchBuilds) remove() error { return os.RemoveAll(s.dir) }

const entrySuffix = ".dendra-build"

func (r recipe) key(programs []string) (string, error) {
	hash := sha256.New()
	_, _ = fmt.Fprintf(hash, "%s %s %q\n", runtime.GOOS, runtime.GOARCH, r.args)
	for _, program := range programs { // an upgrade changes a program's size or date
		path, err := exec.LookPath(program)
		if err != nil {
			return "", err
		}
		info, err := os.Stat(path)
		if err != nil {
			return "", err
		}
		_, _ = fmt.Fprintf(hash, "%q %d %d\n", path, info.Size(), info.ModTime().UnixNano())
	}
	for _, file := range r.files {
		_, _ = fmt.Fprintf(hash, "%q %d\n%s", file.Name, len(file.Text), file.Text)
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}

// evict drops a build that has failed to work, since a crash or a full disk may have cut it short.
func evict(built string) {
	if filepath.Ext(built) == entrySuffix {
		_ = os.Remove(built)
	}
}

func evictUnused(cache string) {
	entries, _ := os.ReadDir(cache)
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && filepath.Ext(entry.Name()) == entrySuffix && time.Since(info.ModTime()) > cacheLifetime {
			_ = os.Remove(filepath.Join(cache, entry.Name()))
		}
	}
}

func copyFile(from, to string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	// A process forked while the copy is open for writing would keep it from being run.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	return outfile.Write(to, data, 0o777)
}
