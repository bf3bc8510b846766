package tool

import "syscall"

// endWithParent has the kernel end the program when dendra is killed, and so cannot.
func endWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }
