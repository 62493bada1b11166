package backend

import (
	"errors"
	"io"
	"net"
	"os"
	"strings"
	"syscall"

	"github.com/redis/go-redis/v9"

	"cachelab/sim/lang"
)

// nodeError is an error, and which node it came from.
type nodeError struct {
	addr string
	err  error
}

func (e nodeError) Error() string { return e.err.Error() }
func (e nodeError) Unwrap() error { return e.err }

func from(node *redis.Client, err error) error {
	if err == nil {
		return nil
	}
	return nodeError{node.Options().Addr, err}
}

// explain turns go-redis's error into one line that names the server.
func (d *deployment) explain(err error) error {
	var node nodeError
	known := errors.As(err, &node)
	if known {
		err = node.err
	}
	cause := d.cause(err)
	switch {
	case d.mode == sentinel:
		return lang.Errorf("the primary of %q, at %s: %s", d.address.masterName, d.primary, cause)
	case d.mode == cluster && known:
		return lang.Errorf("the Cluster's node at %s: %s", node.addr, cause)
	case d.mode == cluster:
		return lang.Errorf("the Cluster at %s: %s", d.address, cause)
	}
	return lang.Errorf("the Redis at %s: %s", d.address, cause)
}

// cause is for the errors whose meaning depends on the deployment.
func (d *deployment) cause(err error) lang.Text {
	crossSlot := redis.HasErrorPrefix(err, "CROSSSLOT")
	_, moved := redis.IsMovedError(err)
	switch {
	case d.mode == sentinel && redis.IsAuthError(err):
		return lang.Textf("it refused the login; give its own after master_name, as &password=… and, if it has users, &username=…")
	case d.mode == sentinel && redis.IsReadOnlyError(err):
		return lang.Textf("it has become a replica; run it again once the failover is over")
	case d.mode == sentinel && strings.Contains(err.Error(), "all sentinels"):
		return lang.Textf("no Sentinel says where it is any more")
	case d.mode == cluster && crossSlot:
		return lang.Textf("it refused a command whose keys are in different slots; give them the same {hash tag}")
	case d.mode == cluster && (redis.IsClusterDownError(err) || errors.Is(err, errNoPrimaries)):
		return lang.Textf("some slots have no working primary; `redis-cli --cluster check` says which")
	case d.mode == cluster && redis.IsPermissionError(err) && strings.Contains(err.Error(), "'cluster"):
		return lang.Textf("the user may not ask where the slots are; add +cluster|shards +cluster|slots +asking to its ACL")
	case d.mode != cluster && (crossSlot || moved || redis.IsClusterDownError(err)):
		return lang.Textf("it is part of a cluster, but does not say so to HELLO; use a single server, or a Cluster of Redis 6 or later")
	case redis.IsReadOnlyError(err):
		return lang.Textf("it is a replica, which takes no writes; give its primary's address, or a Sentinel's with ?master_name=NAME")
	case redis.HasErrorPrefix(err, "DB index is out of range"):
		return lang.Textf("it has no database %d; choose a lower number", optionsOf(d.address).DB)
	}
	return d.address.cause(err)
}

var errNoPrimaries = lang.Errorf("it has no primaries")

// causeOnGreeting is for the first exchange with a host, which may not be what the URL says.
func (a *Address) causeOnGreeting(err error) lang.Text {
	plainText := optionsOf(a).TLSConfig == nil
	switch {
	case a.masterName != "" && redis.IsAuthError(err):
		return lang.Textf("it refused the login; a Sentinel's own goes before the @, and its primary's in &username=…&password=…")
	case os.IsTimeout(err) && !plainText && !isUnreachable(err):
		return lang.Textf("it did not answer in time; if it has no TLS, write redis://")
	case isHangUp(err) && !plainText && !isTLSAlert(err): // a reset can overtake the alert
		return lang.Textf("it closed the connection without a word; if it has no TLS, write redis://, and if it asks for a client certificate, it needs tls-auth-clients no")
	case isHangUp(err) && plainText:
		return lang.Textf("it closed the connection without a word; if it has TLS, write rediss://")
	case strings.Contains(err.Error(), "can't parse"):
		return lang.Textf("it does not answer as Redis does; check the port and, if it has TLS, write rediss://")
	}
	return a.cause(err)
}

func (a *Address) cause(err error) lang.Text {
	var network *net.OpError
	errors.As(err, &network)
	switch {
	case redis.HasErrorPrefix(err, "NOAUTH"):
		return lang.Textf("it needs a password; write redis://:password@host")
	case redis.IsAuthError(err):
		return lang.Textf("wrong user name or password")
	case isUnreachable(err):
		return lang.Textf("cannot connect: %s", lang.Foreign(strings.TrimPrefix(network.Err.Error(), "connect: ")))
	case os.IsTimeout(err):
		return lang.Textf("it did not answer in time")
	case isTLSAlert(err):
		return lang.Textf("it refused the TLS connection (%s); a run has no client certificate, so it needs tls-auth-clients no", network.Err.Error())
	case isHangUp(err):
		return lang.Textf("it closed the connection")
	}
	return a.plain(lang.Explain(err))
}

// plain makes one line, with no password in it: a server may quote the command that it refuses.
func (a *Address) plain(text lang.Text) lang.Text {
	return lang.Each(func(l lang.Lang) string {
		line := text.In(l)
		for _, password := range []string{optionsOf(a).Password, a.primary.password} {
			if password != "" {
				line = strings.ReplaceAll(line, password, "***")
			}
		}
		return strings.Join(strings.Fields(line), " ")
	})
}

// isReply says whether a server answered with this error.
func isReply(err error) bool {
	var reply redis.Error
	return errors.As(err, &reply)
}

func isUnreachable(err error) bool {
	var network *net.OpError
	return errors.As(err, &network) && network.Op == "dial"
}

func isTLSAlert(err error) bool {
	network, ok := errors.AsType[*net.OpError](err)
	return ok && network.Op == "remote error"
}

func isHangUp(err error) bool {
	var network *net.OpError
	if errors.As(err, &network) {
		return network.Op != "dial" && !network.Timeout()
	}
	return errors.Is(err, syscall.ECONNRESET) || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}
