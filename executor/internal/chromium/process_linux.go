package chromium

import "syscall"

// dieWithParent covers a browser that is too stuck to notice its pipe closing.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }
