package sandbox

import (
	"fmt"
	"runtime"
	"unsafe"

	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// refusedCalls are the system calls that namespaces leave a way round.
var refusedCalls = []uint32{
	// These reach the marker's keys, or files with no path.
	unix.SYS_KEYCTL, unix.SYS_ADD_KEY, unix.SYS_REQUEST_KEY, unix.SYS_OPEN_BY_HANDLE_AT,
	// These hold memory that no process is seen to have.
	unix.SYS_MEMFD_CREATE, memfdSecret, unix.SYS_SHMGET, unix.SYS_MSGGET, unix.SYS_SEMGET,
	// These let a program wait for a core on purpose, while its clock stands still.
	unix.SYS_SETPRIORITY, unix.SYS_SCHED_SETSCHEDULER, unix.SYS_SCHED_SETATTR,
	// These do work that this filter would not see.
	unix.SYS_IO_URING_SETUP, unix.SYS_BPF, unix.SYS_PERF_EVENT_OPEN, unix.SYS_USERFAULTFD,
}

// memfdSecret has this number on every processor, but x/sys names it only for some.
const memfdSecret = 447

var architectures = map[string]uint32{"amd64": unix.AUDIT_ARCH_X86_64, "arm64": unix.AUDIT_ARCH_AARCH64}

// filterCalls installs a seccomp filter, which the program inherits.
func filterCalls() error {
	architecture, isKnown := architectures[runtime.GOARCH]
	if !isKnown {
		return fmt.Errorf("there is no filter for %s", runtime.GOARCH)
	}
	raw, err := bpf.Assemble(callFilter(architecture))
	if err != nil {
		return err
	}
	var filter []unix.SockFilter
	for _, step := range raw {
		filter = append(filter, unix.SockFilter{Code: step.Op, Jt: step.Jt, Jf: step.Jf, K: step.K})
	}
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	if _, _, failure := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, 0, uintptr(unsafe.Pointer(&program))); failure != 0 {
		return failure
	}
	return nil
}

// callFilter returns the steps that the kernel takes for each call. seccomp(2) has the offsets.
func callFilter(architecture uint32) []bpf.Instruction {
	const number, processor, firstArgument, fourthArgument = 0, 4, 16, 40
	const firstOfX32 = 0x40000000
	const sharedMemory = unix.MAP_SHARED | unix.MAP_ANONYMOUS
	load := func(offset uint32) bpf.Instruction { return bpf.LoadAbsolute{Off: offset, Size: 4} }
	refuse := func(why unix.Errno) bpf.Instruction {
		return bpf.RetConstant{Val: unix.SECCOMP_RET_ERRNO | uint32(why)}
	}
	allow := bpf.RetConstant{Val: unix.SECCOMP_RET_ALLOW}

	// The 32-bit calls have other numbers, so they are all refused.
	steps := []bpf.Instruction{
		load(processor), bpf.JumpIf{Cond: bpf.JumpEqual, Val: architecture, SkipTrue: 1}, refuse(unix.ENOSYS),
		load(number), bpf.JumpIf{Cond: bpf.JumpLessThan, Val: firstOfX32, SkipTrue: 1}, refuse(unix.ENOSYS),
	}
	for _, call := range refusedCalls {
		steps = append(steps, bpf.JumpIf{Cond: bpf.JumpEqual, Val: call, SkipFalse: 1}, refuse(unix.ENOSYS))
	}
	return append(steps,
		// Only local sockets are allowed. Some other kinds, such as a virtual machine's to its host, ignore namespaces.
		bpf.JumpIf{Cond: bpf.JumpEqual, Val: unix.SYS_SOCKET, SkipFalse: 4},
		load(firstArgument), bpf.JumpIf{Cond: bpf.JumpEqual, Val: unix.AF_UNIX, SkipTrue: 1}, refuse(unix.ENETUNREACH), allow,
		// Shared memory with no file behind it can be hidden from the keeper.
		bpf.JumpIf{Cond: bpf.JumpEqual, Val: unix.SYS_MMAP, SkipFalse: 4},
		load(fourthArgument), bpf.ALUOpConstant{Op: bpf.ALUOpAnd, Val: sharedMemory},
		bpf.JumpIf{Cond: bpf.JumpEqual, Val: sharedMemory, SkipFalse: 1}, refuse(unix.ENOMEM),
		allow,
	)
}
