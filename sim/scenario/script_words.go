package scenario

import (
	"cmp"
	"fmt"
	"strings"

	"cachelab/sim/lang"
	"cachelab/sim/yamldoc"
)

// A line of the script, for a learner who has never seen a file.

var actionWords = map[Action]lang.Text{
	ReadRows: {EN: "Reads", ZH: "读请求"}, WriteRows: {EN: "Writes", ZH: "写请求"}, Preload: {EN: "A preloading job", ZH: "预热任务"},
	GetKeys: {EN: "Keys to get", ZH: "要读的 key"}, SetKeys: {EN: "Keys to set", ZH: "要写的 key"}, PurgeKeys: {EN: "Delete by pattern", ZH: "模糊删除"},
	Stat: {EN: "Reads of a file", ZH: "读文件信息"}, List: {EN: "Listings", ZH: "读目录列表"}, Usage: {EN: "Reads of usage", ZH: "读已用空间"},
	Upload: {EN: "Uploads", ZH: "上传"}, Rename: {EN: "Renames", ZH: "重命名"}, Move: {EN: "Moves", ZH: "移动"},
	Copy: {EN: "Copies", ZH: "复制"}, Delete: {EN: "Deletes", ZH: "删除"}, Mkdir: {EN: "New folders", ZH: "新建目录"},
	Buy:  {EN: "Buyers", ZH: "抢购请求"},
	Warm: {EN: "Rows put in Redis", ZH: "预先写入 Redis"}, SetRedis: {EN: "Redis", ZH: "Redis"}, SetDB: {EN: "The database", ZH: "数据库"},
	SetBroadcast: {EN: "Broadcasts", ZH: "失效广播"}, Restart: {EN: "A server restarts", ZH: "实例重启"},
	ChangeSettings: {EN: "A change of settings", ZH: "调整参数"}, Console: {EN: "A Redis command", ZH: "Redis 命令"},
}

// partWords names each key that a line may have, and has a phrase for its value.
var partWords = map[string]struct{ label, phrase lang.Text }{
	"at":       {lang.Text{EN: "When it starts", ZH: "开始时间"}, lang.Text{EN: "at %s", ZH: "%s 时"}},
	"count":    {lang.Text{EN: "Requests", ZH: "请求数"}, lang.Text{EN: "%s in all", ZH: "共 %s 次"}},
	"rate":     {lang.Text{EN: "Requests a second", ZH: "每秒请求数"}, lang.Text{EN: "%s a second", ZH: "每秒 %s 次"}},
	"for":      {lang.Text{EN: "How long it lasts", ZH: "持续时间"}, lang.Text{EN: "for %s", ZH: "持续 %s"}},
	"pick":     {lang.Text{EN: "How ids are picked", ZH: "id 的分布"}, lang.Same("%s")},
	"skew":     {lang.Text{EN: "Skew to hot keys", ZH: "热点倾斜度"}, lang.Text{EN: "skew %s", ZH: "倾斜度 %s"}},
	"instance": {lang.Text{EN: "Which server", ZH: "哪个实例"}, lang.Text{EN: "on server %s", ZH: "在实例 %s 上"}},
	"pause":    {lang.Text{EN: "How long it stalls", ZH: "卡顿时长"}, lang.Text{EN: "stalls %s", ZH: "卡顿 %s"}},
	"pause_at": {lang.Text{EN: "Where it stalls", ZH: "卡在哪一步"}, lang.Same("%s")},
	"timeout":  {lang.Text{EN: "Caller's timeout", ZH: "调用方超时"}, lang.Text{EN: "gives up after %s", ZH: "%s 后放弃"}},
	"bypass":   {lang.Text{EN: "Bypasses the cache", ZH: "绕过缓存"}, lang.Text{EN: "bypass: %s", ZH: "绕过缓存：%s"}},
	"fails":    {lang.Text{EN: "Calls that fail", ZH: "失败的调用数"}, lang.Text{EN: "%s fail", ZH: "失败 %s 次"}},
	"of":       {lang.Text{EN: "In every", ZH: "每多少次调用"}, lang.Text{EN: "in every %s", ZH: "每 %s 次里"}},
	"sort":     {lang.Text{EN: "Sorted by", ZH: "排序字段"}, lang.Text{EN: "by %s", ZH: "按 %s 排序"}},
	"order":    {lang.Text{EN: "Sort order", ZH: "排序方向"}, lang.Same("%s")},
	"page":     {lang.Text{EN: "Page", ZH: "页码"}, lang.Text{EN: "page %s", ZH: "第 %s 页"}},
	"to":       {lang.Text{EN: "To which folder", ZH: "目标目录"}, lang.Text{EN: "to folder %s", ZH: "到目录 %s"}},
	"shard":    {lang.Text{EN: "Which shard", ZH: "哪个分片"}, lang.Text{EN: "shard %s", ZH: "分片 %s"}},
	"slots":    {lang.Text{EN: "Slots to move", ZH: "迁移的槽"}, lang.Text{EN: "slots %s", ZH: "槽 %s"}},
	"setup":    {lang.Text{EN: "Comes first", ZH: "先行准备"}, lang.Text{EN: "comes first: %s", ZH: "先行准备：%s"}},
}

var valueWords = map[string]lang.Text{
	string(Up): {EN: "up", ZH: "恢复"}, string(Down): {EN: "down", ZH: "宕机"}, string(Hang): {EN: "hangs", ZH: "无响应"},
	string(Flaky): {EN: "flaky", ZH: "时好时坏"}, string(Flush): {EN: "emptied", ZH: "清空"},
	string(ReadOnly): {EN: "read-only", ZH: "只读"}, string(Crash): {EN: "its primary dies", ZH: "主节点宕机"},
	string(Isolate): {EN: "its primary is cut off", ZH: "主节点失联"}, string(Migrate): {EN: "slots move to", ZH: "槽迁往"},
	string(InOrder): {EN: "in order", ZH: "按顺序"}, string(Uniform): {EN: "at random", ZH: "均匀随机"}, string(Zipf): {EN: "mostly hot keys", ZH: "集中在热点"},
	string(AfterQuery): {EN: "after its query", ZH: "查库之后"}, string(AfterRedis): {EN: "after Redis's reply", ZH: "Redis 返回之后"},
	string(Frozen): {EN: "frozen after its query", ZH: "查库后整个冻结"},
	"true":         {EN: "yes", ZH: "是"}, "false": {EN: "no", ZH: "否"}, "ever": {EN: "ever", ZH: "到结束"},
}

func (l *Line) describe(in lang.Lang) string {
	phrases := []string{l.describeSubject(in)}
	for key, value := range yamldoc.Root(l.Source).Entries() {
		if part, ok := partWords[key]; ok {
			phrases = append(phrases, fmt.Sprintf(part.phrase.In(in), inWords(value, in)))
		}
	}
	return strings.Join(phrases, in.T(", ", "，"))
}

func (l *Line) describeSubject(in lang.Lang) string {
	subject := yamldoc.Root(l.Source).Get(string(l.Action))
	switch {
	case l.Change != nil:
		var changes []string
		for path, value := range subject.Entries() {
			changes = append(changes, l.Change.System.Setting(path).Label.In(in)+" → "+inWords(value, in))
		}
		return strings.Join(changes, in.T(", ", "，"))
	case l.Keys != nil:
		return strings.Join(l.Keys, " ")
	case l.IsTraffic(), l.Action == Warm:
		return "id " + subject.Node().String()
	}
	return inWords(subject, in)
}

func inWords(v yamldoc.Value, in lang.Lang) string {
	written := v.Node().String()
	return cmp.Or(valueWords[written].In(in), written)
}
