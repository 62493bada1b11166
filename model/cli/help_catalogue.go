package cli

import (
	"strings"

	"cachelab/model/study"
	"cachelab/sim/lang"
	"cachelab/sim/replay"
	"cachelab/sim/replay/accesslog"
)

// helpCatalogue has the Chinese for each command's Short and each flag's usage. A word in backquotes names the flag's value.
var helpCatalogue = []lang.Text{
	{EN: "Learn caching by watching a real cache run", ZH: "看真实的缓存运行，学会缓存"},
	{EN: "version for cachelab", ZH: "显示版本"},
	{EN: "en or zh (default: your saved choice, then the locale)", ZH: "界面`语言`：zh 或 en，也可以写 zh-CN 等（默认用上次的选择，其次看系统语言）"},
	{EN: "dark or light (default: from COLORFGBG, or colours that suit both)", ZH: "`配色`：dark 或 light（默认看 COLORFGBG，否则用深浅背景都合适的颜色）"},
	{EN: "draw with ASCII only", ZH: "只用 ASCII 字符画图"},
	{EN: "show each step's end state, with no animation", ZH: "不播放动画，直接显示每一步的结果"},
	{EN: "add your own lessons and practice from this `folder`", ZH: "从这个`目录`加载你自己的课程和练习"},
	{EN: "Open a lesson", ZH: "打开一节课"},
	{EN: "Open the race lab, or one level by its id or number", ZH: "打开竞态实验室，或按 id、序号打开某一关"},
	{EN: "Find lessons, levels, drills, briefs, exercises, cards and terms, in either language", ZH: "搜索课程、关卡、演练、设计题、代码练习、面试题和术语，中英文都行"},
	{EN: "List the lessons", ZH: "列出所有课程"},
	{EN: "print JSON", ZH: "输出 JSON"},
	{EN: "print CSV", ZH: "输出 CSV"},
	{EN: "Print a lesson as Markdown, with its measured results", ZH: "以 Markdown 输出一节课，附实测结果"},
	{EN: "Verify what the course, or a folder of your own, claims", ZH: "验证内置课程或你自己的课程目录，看里面的说法是否成立"},
	{EN: "check just these `names`, with commas between: ids of lessons (with their questions), levels, drills, briefs and exercises; briefs; quiz; cards", ZH: "只检查这些`名称`，用逗号分隔：课程（连同它的题目）、关卡、演练、设计题、练习的 id，或 briefs、quiz、cards"},
	{EN: "also build and run each exercise's Go, to prove that its start fails and its reference passes", ZH: "同时编译并运行每个练习的 Go 代码，验证起始代码通不过、参考答案能通过"},
	{EN: "Run a scenario and print its results, or compare two", ZH: "运行一个场景并输出结果，或对比两个场景"},
	{EN: "override a `key=value`, such as cache.singleflight=true; may be repeated", ZH: "用`键=值`覆盖一个参数，例如 cache.singleflight=true；可以写多次"},
	{EN: "also run it with this `key=value`, and print both; may be repeated", ZH: "加上这个`键=值`再运行一遍，并排输出两次的结果；可以写多次"},
	{EN: "print a row for each second, as CSV", ZH: "以 CSV 输出，每秒一行"},
	{EN: "use the real Redis or Valkey at this `URL`, such as redis://:password@host:6379/0: one server, any node of a Cluster, or a Sentinel with ?master_name=NAME", ZH: "使用这个 `URL` 上真实的 Redis 或 Valkey，例如 redis://:password@host:6379/0；可以是单机、集群的任一节点，或带 ?master_name=名字 的哨兵"},
	{EN: "Run a scenario on real goroutines and the wall clock, beside the simulation", ZH: "用真实的 goroutine 和真实时间运行场景，与模拟结果对照"},
	{EN: "Try every order of a scenario's reads and writes", ZH: "穷举一个场景里读写的所有执行顺序"},
	{EN: "give up after this many `steps` of the cache code", ZH: "缓存代码执行到这个`步数`仍无结论就放弃"},
	{EN: "stop at a shortest counterexample, without counting the orders", ZH: "找到最短的反例就停，不统计有多少种顺序"},
	{EN: "put the Go in this `folder` of a workshop in the place of the cache section", ZH: "用代码工坊里这个`目录`下的 Go 代码，代替场景里的 cache 部分"},
	{EN: "Write the cache yourself, in Go, and have each save judged", ZH: "代码工坊：自己用 Go 写缓存，每次保存都自动评判"},
	{EN: "Write the exercises as a Go module; it never changes a file that is there", ZH: "把练习写成一个 Go 模块；已有的文件不会改动"},
	{EN: "Judge the exercises once, and exit 1 unless all have passed", ZH: "把练习评判一遍；只要有没通过的，退出码就是 1"},
	{EN: "judge just these `exercises`, with commas between", ZH: "只评判这些`练习`，用逗号分隔"},
	{EN: "Record a lesson, or one step, as an animated SVG or an asciicast", ZH: "把一节课或其中一步录成 SVG 动画或 asciicast"},
	{EN: "only the step of this `number`, counting from 1 (default: the whole lesson)", ZH: "只录这个`序号`的一步，从 1 数起（默认录整节课）"},
	{EN: "`COLUMNSxROWS`, " + filmSizes.EN, ZH: "画面的`列数x行数`，" + filmSizes.ZH},
	{EN: "the `file` to write, ending in .svg or .cast", ZH: "要写入的`文件`，以 .svg 或 .cast 结尾"},
	{EN: "Take a quiz", ZH: "做测验"},
	{EN: "only the lesson with this `id`", ZH: "只考这个 `id` 的课程"},
	{EN: "only the topic with this `id`", ZH: "只考这个 `id` 的主题"},
	{EN: "at most this many questions", ZH: "最多出这个`数量`的题"},
	{EN: "the same questions for everyone who gives this `number`", ZH: "填同一个`数字`的人会拿到同一套题"},
	{EN: strings.Join(study.Modes, ", "), ZH: "出题`模式`：" + strings.Join(study.Modes, "、")},
	{EN: "Sit a timed mock interview, or the self-test, and mark yourself", ZH: "限时模拟面试或做自测题，自己打分"},
	{EN: "for each answer", ZH: "每道题的作答`时长`"},
	{EN: "Print the glossary as Markdown, or the terms that have a word in them", ZH: "以 Markdown 输出术语表，或只输出含某个词的术语"},
	{EN: "Print the course on one page, with a checklist, as Markdown", ZH: "以 Markdown 输出一页速查表，附检查清单"},
	{EN: "Show what you have done", ZH: "查看学习进度"},
	{EN: "Print your progress, to import on another machine", ZH: "导出学习进度，供另一台机器导入"},
	{EN: "Merge exported progress into yours", ZH: "把导出的进度合并进来"},
	{EN: "Start again, keeping a backup", ZH: "清空进度从头开始，旧进度留有备份"},
	{EN: "do not ask", ZH: "不再确认"},
	{EN: "Steer a live run: change settings and inject faults", ZH: "打开沙盒：一边运行，一边改参数、注入故障"},
	{EN: "Start a real Redis Cluster, or Sentinels, on this machine until ctrl+c", ZH: "在本机启动真实的 Redis 集群或哨兵，按 ctrl+c 停止"},
	{EN: "the first server's `port`, which the others follow; 0 finds free ones", ZH: "第一个节点的`端口`，其余节点依次递增；0 表示自动找空闲端口"},
	{EN: "the `number` of replicas of each primary", ZH: "每个主节点的从节点`数量`"},
	{EN: "the `program` to run (default: redis-server, or else valkey-server)", ZH: "要运行的`程序`（默认是 redis-server，没有则用 valkey-server）"},
	{EN: "Design the cache for a brief, and put it on trial", ZH: "为一道设计题设计缓存，并接受考验"},
	{EN: "list the briefs", ZH: "列出所有设计题"},
	{EN: "judge the cheapest design known, and print its settings", ZH: "评判已知最省的方案，并输出它的参数"},
	{EN: "judge against the brief as its twist leaves it", ZH: "按需求变更之后的要求评判"},
	{EN: "Open the incident drills, or one by its id or number", ZH: "打开故障演练，或按 id、序号打开某一个"},
	{EN: "Replay an access log, to choose an eviction policy and a size", ZH: "回放访问日志，帮你选淘汰策略和容量"},
	{EN: "`names` from " + strings.Join(replay.Policies, ",") + " (default: all)", ZH: "要比较的`策略`，可选 " + strings.Join(replay.Policies, ",") + "（默认全部）"},
	{EN: "`sizes` in entries, such as 100,1000, or in bytes, such as 64MB,1GiB (default: a range that suits the log)", ZH: "`容量`，按条数（如 100,1000）或按字节（如 64MB,1GiB）；默认按日志选一组"},
	{EN: "count capacities in bytes", ZH: "容量按字节计"},
	{EN: "find the smallest capacity that reaches this hit `ratio`, such as 90%", ZH: "找出达到这个`命中率`（如 90%）所需的最小容量"},
	{EN: "an entry expires this long after it was filled; several `times`, such as 1m,1h, are compared", ZH: "条目回填后多久过期；写多个`时长`（如 1m,1h）可以对比"},
	{EN: "the log's `format`: " + strings.Join(accesslog.Formats, ", ") + " (default: told from the log)", ZH: "日志的`格式`，可选 " + strings.Join(accesslog.Formats, "、") + "（默认自动识别）"},
	{EN: "the `column` of keys: a name, a number or, in JSON, a path such as request.uri", ZH: "key 所在的`列`：列名、列号，或 JSON 里的路径（如 request.uri）"},
	{EN: "the `column` of sizes in bytes", ZH: "大小（字节数）所在的`列`"},
	{EN: "the `column` of times", ZH: "时间所在的`列`"},
	{EN: "the `unit` of times that are numbers, such as ms (default: seconds, or a finer Unix time)", ZH: "数字时间的`单位`，如 ms（默认为秒；更精细的 Unix 时间戳会自动识别）"},
	{EN: "the `column` of operations: a read is a request, and a write or delete removes its key", ZH: "操作所在的`列`：读算一次请求，写和删除会移除 key"},
	{EN: "the `column` that says how many requests a row stands for", ZH: "次数所在的`列`：一行代表这么多次请求"},
	{EN: "what a write does to its key: `remove` or ignore (default: ignore in a web log, or else remove)", ZH: "写操作的`处理方式`：remove 移除 key，ignore 忽略（Web 日志默认 ignore，其余默认 remove）"},
	{EN: "the `character` between columns (default: tab, comma, semicolon or |)", ZH: "列之间的`分隔符`（默认识别 tab、逗号、分号和 |）"},
	{EN: "with a column's number: the first row is a header; --header=false if it is not", ZH: "用列号时，表示第一行是表头；不是表头则写 --header=false"},
	{EN: "Help about any command", ZH: "查看某个命令的帮助"},
	{EN: "Generate the autocompletion script for the specified shell", ZH: "生成 shell 的自动补全脚本"},
	{EN: "Generate the autocompletion script for bash", ZH: "生成 bash 的自动补全脚本"},
	{EN: "Generate the autocompletion script for zsh", ZH: "生成 zsh 的自动补全脚本"},
	{EN: "Generate the autocompletion script for fish", ZH: "生成 fish 的自动补全脚本"},
	{EN: "Generate the autocompletion script for powershell", ZH: "生成 PowerShell 的自动补全脚本"},
	{EN: "disable completion descriptions", ZH: "补全时不显示说明"},
}

// usageWords are those that stand for arguments in a line of usage.
var usageWords = strings.NewReplacer("[flags]", "[选项]", "[command]", "[命令]",
	"FILE", "文件", "OTHER", "另一个文件", "DIR", "目录", "LESSON", "课程", "TRACE", "访问日志", "THREAD", "话题", "WORDS", "关键词", "WORD", "关键词")

// completionSteps stand for the long help of cobra's own commands.
var completionSteps = map[string]string{
	"cachelab completion bash": "需要先安装 bash-completion。把下面这行加到 ~/.bashrc，再新开一个终端：\n\n" +
		"  source <(cachelab completion bash)",
	"cachelab completion zsh": "把下面两行加到 ~/.zshrc，再新开一个终端：\n\n" +
		"  autoload -U compinit; compinit\n  source <(cachelab completion zsh)",
	"cachelab completion fish": "运行一次下面的命令，再新开一个终端：\n\n" +
		"  cachelab completion fish > ~/.config/fish/completions/cachelab.fish",
	"cachelab completion powershell": "把下面这行加到 PowerShell 的 $PROFILE，再新开一个终端：\n\n" +
		"  cachelab completion powershell | Out-String | Invoke-Expression",
}
