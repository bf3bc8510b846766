//go:build unix && !linux

package tool

import "syscall"

func endWithParent(*syscall.SysProcAttr) {}
