package outfile

import (
	"fmt"
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

// createUnnamed opens a file that not even a kill leaves behind, if the folder's file system has such files.
func createUnnamed(folder string, mode fs.FileMode) (_ *os.File, ok bool) {
	file, err := os.OpenFile(folder, os.O_WRONLY|unix.O_TMPFILE, mode)
	if err != nil {
		return nil, false
	}
	if _, err := os.Lstat(descriptorPath(file)); err != nil {
		_ = file.Close()
		return nil, false
	}
	return file, true
}

func giveName(file *os.File, path string) error {
	return unix.Linkat(unix.AT_FDCWD, descriptorPath(file), unix.AT_FDCWD, path, unix.AT_SYMLINK_FOLLOW)
}

func descriptorPath(file *os.File) string { return fmt.Sprint("/proc/self/fd/", file.Fd()) }
