package child

import (
	"errors"
	"os/exec"
	"unsafe"

	"golang.org/x/sys/windows"

	"pagepair/core/program"
)

// resume does what ResumeThread would, whose thread os/exec does not hand out.
var resume = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")

// startTree puts the program into a job before it has run, so that all which it
// starts are in there too. They end with the job's handle, also if we are killed.
func startTree(cmd *exec.Cmd) (kill func(), err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	kill = func() { _ = windows.CloseHandle(job) }
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	program.HideConsole(cmd)
	cmd.SysProcAttr.CreationFlags |= windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_SUSPENDED
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		kill()
		return nil, err
	}
	var joined error
	err = cmd.Process.WithHandle(func(process uintptr) {
		if joined = windows.AssignProcessToJobObject(job, windows.Handle(process)); joined != nil {
			return
		}
		if status, _, _ := resume.Call(process); status != 0 {
			joined = windows.NTStatus(status)
		}
	})
	if err = errors.Join(err, joined); err != nil {
		kill()
		_, _ = cmd.Process.Kill(), cmd.Wait() // the other error says more
		return nil, err
	}
	return kill, nil
}
