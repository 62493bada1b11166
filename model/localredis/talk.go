package localredis

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"strings"
	"time"

	"github.com/alicebob/miniredis/v2/proto"

	"cachelab/sim/lang"
)

// patience is the longest wait for a reply, or for servers to agree.
const patience = time.Minute

// Do sends one command on a connection of its own, and returns the reply as text, a list in [brackets].
// It does without go-redis, whose client types would add seconds to the build.
func (n *Node) Do(words ...string) (string, error) {
	conn, err := net.DialTimeout("tcp", n.Addr(), patience)
	if err != nil {
		return "", err
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(patience)) // it fails only if the write will
	if err := proto.Write(conn, words); err != nil {
		return "", err
	}
	raw, err := proto.Read(bufio.NewReader(conn))
	if err != nil || raw == proto.Nil {
		return "", err
	}
	if refusal, refused := strings.CutPrefix(raw, "-"); refused {
		return "", lang.Errorf("the server on port %d refused %s: %s", n.Port, words[0], strings.TrimSpace(refusal))
	}
	reply, err := proto.Parse(raw)
	return fmt.Sprint(reply), err
}

// AwaitReply repeats a command until its reply has some text in it.
func (n *Node) AwaitReply(ctx context.Context, text string, words ...string) error {
	what := lang.Textf("%q in the reply to %s on port %d", text, strings.Join(words, " "), n.Port)
	return await(ctx, what, func() (bool, error) {
		reply, err := n.Do(words...)
		return strings.Contains(reply, text), err
	})
}

func await(ctx context.Context, what lang.Text, done func() (bool, error)) error {
	ctx, cancel := context.WithTimeoutCause(ctx, patience, lang.Errorf("gave up waiting for %s", what))
	defer cancel()
	for {
		ok, err := done()
		switch {
		case ctx.Err() != nil: // a ctrl+c ends the servers too, which is not their failure
			return context.Cause(ctx)
		case ok || err != nil:
			return err
		}
		time.Sleep(20 * time.Millisecond)
	}
}
