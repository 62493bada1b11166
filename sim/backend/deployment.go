package backend

import (
	"context"
	"errors"
	"net"
	"slices"
	"strings"

	"github.com/redis/go-redis/v9"

	"cachelab/sim/lang"
)

// mode is what a server says that it is, in its reply to HELLO.
type mode string

const (
	standalone mode = "standalone"
	sentinel   mode = "sentinel"
	cluster    mode = "cluster"
)

// deployment is what an Address turned out to lead to.
type deployment struct {
	address *Address
	mode    mode
	hosts   []string // the server, the Sentinels, or nodes of the Cluster
	primary string   // where Sentinel had it when the run began
}

// survey asks the first of the hosts that can be reached.
func survey(ctx context.Context, a *Address) (*deployment, error) {
	var first error
	for _, host := range a.hosts {
		d := &deployment{address: a, hosts: slices.Clone(a.hosts)}
		err := d.ask(ctx, host)
		if err == nil {
			return d, nil
		}
		explained := lang.Errorf("the Redis at %s: %s", host, a.causeOnGreeting(err))
		if !isUnreachable(err) {
			return nil, explained
		}
		if first == nil {
			first = explained
		}
	}
	return nil, first
}

func (d *deployment) ask(ctx context.Context, host string) (err error) {
	options := clientOptions(d.address, 1).Simple()
	database := options.DB
	options.Addr = host
	options.DB = 0 // a Sentinel or a Cluster would refuse SELECT before it had said what it is
	client := redis.NewClient(options)
	defer client.Close()

	if d.mode, err = d.modeOf(ctx, client); err != nil {
		return err
	}
	switch named := d.address.masterName != ""; {
	case d.mode == sentinel && !named:
		return lang.Errorf("it is a Sentinel; add ?master_name=NAME to the URL%s", watchedBy(ctx, client))
	case d.mode == sentinel:
		return d.findPrimary(ctx, client)
	case named:
		return lang.Errorf("it is not a Sentinel; drop master_name, or give a Sentinel's port, which is usually 26379")
	case d.mode == cluster && database != 0:
		return lang.Errorf("it is a node of a Cluster, where a run can use only database 0; drop the %d from the URL", database)
	case d.mode == standalone && len(d.hosts) > 1:
		return lang.Errorf("it is a single server; addr= is only for the other nodes of a Cluster, or other Sentinels")
	}
	return nil
}

// modeOf uses HELLO, which every ACL allows. A server that is too old for it is taken to be what the URL says.
func (d *deployment) modeOf(ctx context.Context, client *redis.Client) (mode, error) {
	hello := redis.NewMapStringInterfaceCmd(ctx, "hello", 2)
	err := client.Process(ctx, hello)
	if err != nil && (!isReply(err) || redis.IsAuthError(err) || redis.IsMaxClientsError(err)) {
		return "", err
	}
	said, _ := hello.Val()["mode"].(string)
	switch {
	case mode(said) == cluster, mode(said) == sentinel:
		return mode(said), nil
	case err != nil && d.address.masterName != "":
		return sentinel, nil
	}
	return standalone, nil
}

func (d *deployment) findPrimary(ctx context.Context, client *redis.Client) error {
	name := d.address.masterName
	where, err := client.Do(ctx, "sentinel", "get-master-addr-by-name", name).StringSlice()
	if err != nil && !errors.Is(err, redis.Nil) {
		return err
	}
	if len(where) != 2 {
		return lang.Errorf("this Sentinel knows no primary named %q; correct master_name%s", name, watchedBy(ctx, client))
	}
	d.primary = net.JoinHostPort(where[0], where[1])
	return nil
}

// watchedBy ends a message with the names that a Sentinel knows, if it will tell.
func watchedBy(ctx context.Context, client *redis.Client) lang.Text {
	masters := redis.NewMapStringStringSliceCmd(ctx, "sentinel", "masters")
	if err := client.Process(ctx, masters); err != nil {
		return lang.Text{}
	}
	var names []string
	for _, master := range masters.Val() {
		names = append(names, master["name"])
	}
	if len(names) == 0 {
		return lang.Textf(" (it watches none)")
	}
	slices.Sort(names)
	return lang.Textf(" (it watches %s)", strings.Join(names, ", "))
}
