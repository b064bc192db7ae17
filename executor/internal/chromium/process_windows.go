package chromium

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"syscall"
)

// prepare lets the browser inherit its pipes, and tells it their handles.
func prepare(cmd *exec.Cmd, input, output *os.File, _ bool) error {
	handles := []syscall.Handle{syscall.Handle(input.Fd()), syscall.Handle(output.Fd())}
	for _, handle := range handles {
		if err := syscall.SetHandleInformation(handle, syscall.HANDLE_FLAG_INHERIT, syscall.HANDLE_FLAG_INHERIT); err != nil {
			return err
		}
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{AdditionalInheritedHandles: handles}
	cmd.Args = slices.Insert(cmd.Args, 1, fmt.Sprintf("--remote-debugging-io-pipes=%d,%d", handles[0], handles[1]))
	return nil
}

// killTree kills the browser. Its children are in a job that ends with it.
func killTree(process *os.Process) { _ = process.Kill() }

// commandLines lists nothing here, where a browser is trusted to exit when its pipe closes.
func commandLines() map[int]string { return nil }

func killOrphan(int) {}
