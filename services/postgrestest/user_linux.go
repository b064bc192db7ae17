package postgrestest

import (
	"os"
	"syscall"
)

const nobody = 65534

// runAs says how to start a server that dies with the test. PostgreSQL refuses to run as root, so under
// root it runs as nobody, who is given its files.
func runAs(files ...string) (*syscall.SysProcAttr, error) {
	attributes := &syscall.SysProcAttr{Pdeathsig: syscall.SIGQUIT}
	if os.Geteuid() != 0 {
		return attributes, nil
	}
	attributes.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
	for _, file := range files {
		if err := os.Chown(file, nobody, nobody); err != nil {
			return nil, err
		}
	}
	return attributes, nil
}
