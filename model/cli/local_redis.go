package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"cachelab/model/localredis"
	"cachelab/sim/lang"
)

func (g *globals) localRedisCommand() *cobra.Command {
	plan := localredis.Plan{DownAfter: 5 * time.Second}
	cmd := &cobra.Command{
		Use:       "local-redis [cluster|sentinel]",
		Short:     "Start a real Redis Cluster, or Sentinels, on this machine until ctrl+c",
		Example:   "  cachelab local-redis\n  cachelab local-redis sentinel --port 7101",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: []string{"cluster", "sentinel"},
		RunE: func(cmd *cobra.Command, _ []string) error {
			const mostReplicas = 2
			switch kind := cmd.Flags().Arg(0); kind {
			case "", "cluster":
				plan.Shards = 3
			case "sentinel":
				plan.Sentinels = 3
			default:
				return lang.Errorf("local-redis starts a cluster or a sentinel, not %q", kind)
			}
			if plan.Replicas < 0 || plan.Replicas > mostReplicas {
				return lang.Errorf("--replicas is from 0 to %d, not %d", mostReplicas, plan.Replicas)
			}
			return untilInterrupted(cmd, errInterrupted, func() error { return g.keepServers(cmd, plan) }, syscall.SIGPIPE)
		},
	}
	cmd.Flags().IntVar(&plan.Port, "port", 7001, "the first server's `port`, which the others follow; 0 finds free ones")
	cmd.Flags().IntVar(&plan.Replicas, "replicas", 1, "the `number` of replicas of each primary")
	cmd.Flags().StringVar(&plan.Program, "server", "", "the `program` to run (default: redis-server, or else valkey-server)")
	return cmd
}

func (g *globals) keepServers(cmd *cobra.Command, plan localredis.Plan) error {
	group, err := localredis.Start(cmd.Context(), plan)
	if err != nil {
		return err
	}
	defer group.Stop()
	if err := g.print(cmd.OutOrStdout(), g.serversTable(group)+"\n"+g.thingsToTry(group)); err != nil {
		return err
	}
	<-cmd.Context().Done()
	group.Stop()
	_, _ = io.WriteString(cmd.OutOrStdout(), g.lang.T("\nStopped.\n", "\n已停止。\n")) // the terminal may be gone
	return nil
}

func (g *globals) serversTable(group *localredis.Group) string {
	t := g.lang.T
	rows := [][]string{{t("address", "地址"), t("process", "进程号"), t("starts as", "初始角色")}}
	add := func(node *localredis.Node, role string) {
		rows = append(rows, []string{node.Addr(), strconv.Itoa(node.Process().Pid), role})
	}
	for _, node := range group.Primaries {
		if len(group.Primaries) == 1 {
			add(node, t("primary", "主节点"))
		} else {
			add(node, fmt.Sprintf(t("primary of slots %d-%d", "主节点，负责槽 %d-%d"), node.FirstSlot, node.LastSlot))
		}
	}
	for _, node := range group.Replicas {
		add(node, fmt.Sprintf(t("replica of %d", "%d 的从节点"), node.Follows.Port))
	}
	for _, node := range group.Sentinels {
		add(node, t("Sentinel", "哨兵"))
	}
	return columns(rows)
}

func (g *globals) thingsToTry(group *localredis.Group) string {
	t := g.lang.T
	client := "redis-cli"
	if strings.HasPrefix(filepath.Base(group.Program()), "valkey") {
		client = "valkey-cli"
	}
	on := func(node *localredis.Node, command string) string {
		return fmt.Sprintf("%s -p %d %s", client, node.Port, command)
	}
	var text strings.Builder
	try := func(why, command string) { fmt.Fprintf(&text, "  # %s\n  %s\n", why, command) }

	text.WriteString(t("In another terminal:\n", "另开一个终端试试：\n"))
	try(t("run a scenario on them", "在上面运行一个场景"), fmt.Sprintf("cachelab run FILE --redis '%s'", group.URL()))
	first := group.Primaries[0]
	var whoLeads string
	if len(group.Sentinels) > 0 {
		whoLeads = on(group.Sentinels[0], "SENTINEL get-master-addr-by-name "+localredis.MasterName)
	} else {
		whoLeads = on(group.Primaries[1], "CLUSTER NODES")
		try(t("a key of another node's is answered with MOVED; add -c to follow it", "key 不归这个节点管，会得到 MOVED；加上 -c 就会自动跳转"), on(first, "GET a"))
		try(t("keys of two slots: CROSSSLOT", "两个 key 不在同一个槽：CROSSSLOT"), on(first, "MGET b c"))
	}
	try(t("crash a primary", "让一个主节点宕机"), fmt.Sprintf("kill -9 %d", first.Process().Pid))
	try(t("see who is the primary, now and in ten seconds", "看看谁是主节点，十秒后再看一次"), whoLeads)
	text.WriteString(t("\nThey listen on loopback only, with no password. ctrl+c stops them and removes their data.\n",
		"\n这些节点只监听本机回环地址，没有密码。按 ctrl+c 会停止它们并删除数据。\n"))
	return text.String()
}
