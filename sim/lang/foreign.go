package lang

import (
	"regexp"
	"sync"
)

// Foreign says a message that a library or the system made. What it does not know stays in English.
func Foreign(message string) Text {
	chinese := message
	for i, pattern := range foreignPatterns() {
		chinese = pattern.ReplaceAllString(chinese, foreign[i].ZH)
	}
	return Text{EN: message, ZH: chinese}
}

var foreignPatterns = sync.OnceValue(func() (patterns []*regexp.Regexp) {
	for _, entry := range foreign {
		patterns = append(patterns, regexp.MustCompile(entry.EN))
	}
	return patterns
})

// foreign is patterns and their replacements. All are applied, in order, since a message may be an action and then its cause.
var foreign = []Text{
	// Files.
	{`^open (.*): `, "无法打开 ${1}："},
	{`^(?:read|readdirent|l?stat) (.*): `, "无法读取 ${1}："},
	{`^(?:write|sync|close|truncate) (.*): `, "无法写入 ${1}："},
	{`^mkdir (.*): `, "无法创建目录 ${1}："},
	{`^rename (.*): `, "无法重命名 ${1}："},
	{`^remove (.*): `, "无法删除 ${1}："},
	{`(?:no such file or directory|file does not exist|The system cannot find the (?:file|path) specified\.)$`, "文件或目录不存在"},
	{`(?:permission denied|operation not permitted|Access is denied\.)$`, "没有权限"},
	{`is a directory$`, "这是目录，不是文件"},
	{`not a directory$`, "路径里有一段不是目录"},
	{`file exists$`, "文件已存在"},
	{`file name too long$`, "文件名太长"},
	{`file too large$`, "文件太大"},
	{`too many levels of symbolic links$`, "符号链接层数太多"},
	{`(?:no space left on device|disk quota exceeded)$`, "磁盘空间不足"},
	{`read-only file system$`, "文件系统是只读的"},
	{`input/output error$`, "读写出错"},
	{`invalid argument$`, "参数无效"},
	{`broken pipe$`, "管道已关闭"},
	{`^neither (\S+) nor (\S+) are defined$`, "没有设置 ${1} 或 ${2}"},
	{`^(\S+) is not defined$`, "没有设置 ${1}"},
	{`^path in (\S+) is relative$`, "${1} 不能是相对路径"},

	// Signals and the network.
	{`^context canceled$`, "已取消"},
	{`^context deadline exceeded$`, "已超时"},
	{`^(\w+) signal received$`, "收到 ${1} 信号"},
	{`connection refused$`, "连接被拒绝"},
	{`(?:no route to host|network is unreachable)$`, "网络不通"},
	{`i/o timeout$`, "超时"},
	{`^lookup (\S+)(?: on \S+)?: `, "无法解析 ${1}："},
	{`no such host$`, "找不到这台主机"},
	{`^address (.*): invalid port$`, "端口 ${1} 无效"},
	{`^tls: failed to verify certificate: `, "TLS 证书校验失败："},
	{`^tls: first record does not look like a TLS handshake$`, "对方没有启用 TLS，请改用 redis://"},

	// go-redis's URLs.
	{`^invalid database number: .*(".*").*`, "数据库编号 ${1} 无效"},
	{`^invalid URL path: `, "URL 的路径无效："},
	{`^unexpected option: `, "不支持的选项："},
	{`^invalid (\w+) (?:number|duration|boolean): .*`, "选项 ${1} 的值无效"},
	{`^empty unix socket path$`, "缺少 unix socket 的路径"},

	// Compressed data and CSV.
	{`^(?:gzip|bzip2 data invalid): .*checksum.*|^CRC check failed$`, "校验和不对"},
	{`^(?:gzip|flate|bzip2 data invalid|xz): .*`, "内容无法解压"},
	{`^unexpected EOF$`, "内容不完整"},
	{`^bare " in non-quoted-field$`, "没加引号的字段里出现了引号"},
	{`^extraneous or missing " in quoted-field$`, "带引号的字段里多了或少了引号"},

	// cobra and pflag.
	{`^unknown command (".*") for "cachelab"`, "没有 ${1} 这个命令"},
	{`^unknown command (".*") for "cachelab (.*)"`, "${2} 后面不能跟 ${1}"},
	{`(?m)^Did you mean this\?$`, "你要找的是不是："},
	{`^unknown flag: `, "没有这个选项："},
	{`^unknown shorthand flag: '(.*)' in (.*)$`, "没有 -${1} 这个选项（在 ${2} 中）"},
	{`^flag needs an argument: (?:'.' in )?(.*)$`, "选项 ${1} 后面需要一个值"},
	{`^bad flag syntax: `, "选项的写法不对："},
	{`^invalid argument (".*") for "(.*)" flag: `, "选项 ${2} 不能是 ${1}："},
	{`strconv\.\w+: parsing ".*": value out of range$`, "数值超出范围"},
	{`strconv\.ParseBool: .*`, "需要 true 或 false"},
	{`strconv\.ParseInt: .*`, "需要一个整数"},
	{`time: (?:invalid|missing unit in|unknown unit ".*" in) duration .*`, "需要带单位的时长，例如 90s"},
	{`parse error on line \d+, column \d+: .*`, "引号不配对"},
	{`^accepts at most (\d+) arg\(s\), received (\d+)$`, "最多接受 ${1} 个参数，却给了 ${2} 个"},
	{`^accepts (\d+) arg\(s\), received (\d+)$`, "需要 ${1} 个参数，却给了 ${2} 个"},
	{`^if any flags in the group .* none of the others can be; \[(\S+) (\S+)\] were all set$`, "--${1} 和 --${2} 不能同时使用"},

	// sim/cache, which imports nothing of the app.
	{`^cache: (".*") is kept out of Redis, where keys that begin with (".*") are the cache's own$`, "${1} 不会写入 Redis：以 ${2} 开头的 key 留给缓存自己用"},
}
