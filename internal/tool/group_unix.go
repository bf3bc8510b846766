//go:build unix

package tool

import (
	"os/exec"
	"syscall"
)

// endWithChildren puts the program in a process group of its own, and ends that whole group on cancellation.
func endWithChildren(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	endWithParent(cmd.SysProcAttr)
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
