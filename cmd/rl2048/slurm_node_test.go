//go:build linux

package main

import (
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rl2048/rl2048/internal/testkit/testenv"
)

// slurmConfig is one node on loopback. Arrays are tiny so that a sweep must be
// split, and credentials expire soon because a requeued job waits for that.
const slurmConfig = `ClusterName=scratch
SlurmctldHost=%[1]s(127.0.0.1)
SlurmctldPort=%[4]d
SlurmdPort=%[5]d
SlurmUser=%[2]s
SlurmdUser=%[2]s
AuthInfo=socket=%[3]s/munge.socket,cred_expire=20
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
StateSaveLocation=%[3]s/state
SlurmdSpoolDir=%[3]s/spool
SlurmctldPidFile=%[3]s/slurmctld.pid
SlurmdPidFile=%[3]s/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
PreemptType=preempt/partition_prio
PreemptMode=REQUEUE
MaxArraySize=2
NodeName=node NodeHostname=127.0.0.1 NodeAddr=127.0.0.1 CPUs=1 RealMemory=2000
PartitionName=low Nodes=node Default=YES PriorityTier=1
PartitionName=doomed Nodes=node PriorityTier=1 PreemptMode=CANCEL
PartitionName=high Nodes=node PriorityTier=2
`

// slurmNode is a cluster that lives as long as a test.
type slurmNode struct {
	t   *testing.T
	dir string
}

func startSlurm(t *testing.T) *slurmNode {
	t.Helper()
	t.Setenv("PATH", os.Getenv("PATH")+":/usr/sbin")
	for _, program := range []string{"munged", "slurmctld", "slurmd", "sbatch", "squeue", "scontrol", "scancel", "sinfo"} {
		testenv.Program(t, program)
	}
	n := &slurmNode{t: t}
	var err error
	n.dir, err = os.MkdirTemp("", "slurm") // short, because it holds sockets
	n.must(err)
	t.Cleanup(func() { _ = os.RemoveAll(n.dir) })
	host, err := os.Hostname()
	n.must(err)
	host, _, _ = strings.Cut(host, ".")
	me, err := user.Current()
	n.must(err)
	n.must(os.WriteFile(n.path("slurm.conf"), fmt.Appendf(nil, slurmConfig, host, me.Username, n.dir, n.freePort(), n.freePort()), 0o644))
	n.must(os.WriteFile(n.path("munge.key"), []byte(rand.Text()+rand.Text()), 0o600))
	n.must(os.Mkdir(n.path("state"), 0o755))
	n.must(os.Mkdir(n.path("spool"), 0o755))
	// Without this, Slurm's programs would look for a real cluster.
	t.Setenv("SLURM_CONF", n.path("slurm.conf"))

	n.daemon("munged", "--foreground", "--force", "--socket="+n.path("munge.socket"), "--key-file="+n.path("munge.key"),
		"--pid-file="+n.path("munged.pid"), "--seed-file="+n.path("munged.seed"))
	n.await("munge's socket", func() bool { _, err := os.Stat(n.path("munge.socket")); return err == nil })
	n.daemon("slurmctld", "-D", "-c")
	n.daemon("slurmd", "-D", "-N", "node")
	n.await("an idle node", func() bool {
		state, _ := exec.Command("sinfo", "--noheader", "--format=%T").Output()
		return string(state) == "idle\n"
	})
	t.Cleanup(func() {
		n.run("scancel", "--user="+me.Username)
		n.await("an empty queue", func() bool { return n.run("squeue", "--noheader") == "" })
	})
	return n
}

func (n *slurmNode) path(name string) string { return filepath.Join(n.dir, name) }

func (n *slurmNode) must(err error) {
	n.t.Helper()
	if err != nil {
		n.t.Fatal(err)
	}
}

func (n *slurmNode) freePort() int {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	n.must(err)
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port
}

func (n *slurmNode) daemon(program string, args ...string) {
	log, err := os.Create(n.path(program + ".log"))
	n.must(err)
	defer log.Close()
	daemon := exec.Command(program, args...)
	daemon.Stdout, daemon.Stderr = log, log
	daemon.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	n.must(daemon.Start())
	n.t.Cleanup(func() {
		_ = daemon.Process.Signal(syscall.SIGTERM)
		defer time.AfterFunc(5*time.Second, func() { _ = daemon.Process.Kill() }).Stop()
		_ = daemon.Wait()
		if text, _ := os.ReadFile(log.Name()); n.t.Failed() {
			n.t.Logf("%s said:\n%s", program, text)
		}
	})
}

// run returns all that a program prints. The program must succeed.
func (n *slurmNode) run(program string, args ...string) string {
	n.t.Helper()
	output, err := exec.Command(program, args...).CombinedOutput()
	if err != nil {
		n.t.Fatalf("%s %q: %v\n%s", program, args, err, output)
	}
	return strings.TrimSpace(string(output))
}

func (n *slurmNode) await(what string, done func() bool) {
	n.t.Helper()
	for deadline := time.Now().Add(3 * time.Minute); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			n.t.Fatalf("gave up waiting for %s", what)
		}
	}
}
