// What the words of an error message are, which is how its fixed parts are told from names.

function words(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

/** A message has gone wrong when it says one of these. */
export const TROUBLE =
  /\b(?:err(?:ors?|no)?|fail(?:s|ed|ing|ures?)?|fatal|panic(?:ked)?|unable|can(?:not|['’]t)|(?:could|did|does|is|was|wo)n['’]?t|not|no|never|denied|refus(?:ed|ing)|reject(?:ed|ing|s)|forbidden|invalid(?:ated)?|illegal|un(?:authori[sz]ed|available|reachable|known|expected(?:ly)?|supported|healthy|bound|recogni[sz]ed|resolved|handled|recoverable|schedulable)|missing|mismatch(?:ed)?|time[ds]? ?out|exceed(?:s|ed)|exhausted|expired|corrupt(?:ed|ion)?|conflict(?:s|ing)?|insufficient|abort(?:ed|ing)|crash(?:ed)?|killed|evicted|lost|stale|stuck|stalled|(?:dead|b)?lock(?:ed)?|duplicate|already|too (?:many|large|long|old|few|high|low)|out of|overflow|violat(?:es|ion)|broken|bad|malformed|incompatible|inconsistent|giving up|must|required|full|throttled|degraded|busy|dropp(?:ed|ing)|revoked|fenced|diverged|detected|waiting for|back-?off)\b|[a-z](?:Exception|Error)\b|\b(?:Failed|Err|ERR_)[A-Z]/i;

export const HAN_TROUBLE =
  /失[败敗效]|[错錯][误誤]|[异異]常|[超逾][时時过過出限]|[无無][法效权權]|不[存足能可匹一支允合正]|未[找能就通授]|找不到|拒[绝絕]|[过過]期|[冲衝]突|[损損][坏壞]|耗[尽盡]|已[满滿]|[锁鎖]定|缺[少失]|[丢遺][失]/;

export const GRAMMAR = words(`
  a about after again against all already also an and another any are as at be because been before being below above
  between but by can can't cannot could couldn't did didn't do does doesn't due during each either for from had has have
  if in into is isn't it its may more most must neither never no non nor not of off on one only onto or other out over per
  same should since so some still such than that the their then there these this those through to too under until up upon
  via was wasn't were when where whether which while will with within without won't would yet you your`);

export const PREPOSITIONS = words("against at by for from in into of on to under via with between and");

/** In a great many errors, so they do little to tell one from another. */
export const COMMON = words(`
  api app application attempt attempts available bad call calling check client cluster code command connect connecting
  connection container containers could create creating data database delete denied details err error errors exception
  execute exist exists exit exited fail failed failing fails failure fatal fetch file find found get getting handle host http
  info internal invalid job later list load log logs message missing name namespace node nodes object occurred open
  operation panic please pod pods problem process processing read ready reason received reconcile reconciler reconciling
  refused request requests requeuing resource response retry retrying returned run running see send server service
  something start started starting state status sync syncing time timed timeout try trying unable unavailable unexpected
  unknown update updating user value waiting warn warning went write wrong`);

/** A name often comes next. */
export const KINDS = words(`
  account agent alias app application backend backup branch broker bucket cache cell certificate channel chart claim class
  client cluster collection column configmap connector consumer container context controller cronjob customer daemonset
  dataset database db deployment device disk domain endpoint env environment feature field flag gateway group host
  image index ingress instance issuer job key keyspace label machine member merchant model module named namespace node ns
  org organization owner partition partner peer pipeline plan plugin pod policy pool primary profile project provider pv
  pvc queue realm region registry relation release replica replicaset repo repository resource role route rule schema
  secret server service serviceaccount shard site slot source stack stage statefulset store storageclass stream
  subscription table target task team template tenant topic upstream user vault vendor vhost volume warehouse worker
  workflow workload workspace zone`);

/** Properties, parts and acts, which nobody names a thing after. */
export const TECHNICAL = words(`
  access acquire active address admission affinity allocate allocation annotation apply argument attach authentication
  authority authorization bind binding body bound budget buffer busy bytes capacity chain changes checkpoint checksum
  closed commit compaction complete condition config configuration constraint contains content count cpu credentials
  current cursor deadline decode definition delay deletion daemon depth descriptor digest directory down drain drift election
  empty encoding entry epoch expects expiry finalizer format generation got handler handshake hash header health
  healthy heartbeat held hook id initialization input key lag latency leader lease length level limit limits lock loop
  manifest mapping match matches memory metadata method migration mode mount needs network number offline offset output
  parameter parse path payload pending permission permissions phase port pressure probe protocol provisioning pull
  quorum quota range rate rebalance record recovery reference refresh registration renewal replication requires reset
  restart restore result retries revision rollback rollout rotation sandbox scheduling segment selector sequence session
  set signature size skew snapshot socket space spec startup storage support syntax tcp udp terminating threshold timestamp
  token transaction type upgrade usage validation verification version watermark webhook window
  decryption encryption inbound incoming outbound outgoing signing`);

/** They follow a number, and vary with it. */
export const UNIT =
  /^(?:[nuµm]?s|[mhd]|[kmgt]i?b?|(?:milli)?sec(?:ond)?s?|min(?:ute)?s?|hours?|days?|bytes?|times?|[ap]m|utc|gmt|cst|usd|eur|gbp|cny|rmb|jpy|twd|hkd)$/i;

/** Words with a digit or a mark in them that are still words. */
export const SPELT_ODDLY =
  /^(?:x509|i\/o|net\/http|https?2|ipv[46]|utf-?8|sha-?\d+|md5|base64|oauth2|s3|ec2|k8s|(?:non|re|pre|un|in|out|read|write|back|self|rate|anti|cross|multi|half|split|dead|time|up)-(?:of-|to-)?(?:only|off|zero|signed|sync|date|flight|use|range|memory|limit(?:ed)?|affinity|attach|open|brain|letter|empty|existent|out|ahead|retryable))$/i;

/** Said by any program about anything. One of these is never a signature by itself. */
export const STOCK_PHRASE = new RegExp(
  `connection (?:refused|reset(?: by peer)?|timed out|closed)|context (?:deadline exceeded|cancell?ed)|i/o timeout
  no such (?:host|file or directory)|no route to host|network is unreachable|broken pipe|permission denied|access denied
  operation not permitted|operation timed out|(?:unexpected )?\\bEOF\\b|dial (?:tcp|udp|unix)|\\blookup\\b|(?:read|write) (?:tcp|udp)
  tls handshake timeout|net/http|request canceled|client\\.timeout exceeded|while awaiting headers|deadline ?exceeded
  timed out waiting for the condition|internal server error|internal error occurred|service unavailable|bad gateway
  gateway time-?out|too many requests|not ?found|already exists|unauthorized|forbidden|exit (?:status|code)|non-zero
  command terminated with|back-off (?:restarting failed container|pulling image)|restarting failed|crashloopbackoff
  imagepullbackoff|errimagepull|oomkilled|out of memory|startcontainer|error syncing pod|skipping|segmentation fault
  core dumped|(?:readiness|liveness|startup) probe (?:failed|errored)|http probe failed with statuscode|traceback
  most recent call last|exception in thread|(?:nullpointer|runtime|io|illegal(?:state|argument)|connect|sockettimeout)exception
  runtime error|invalid memory address or nil pointer dereference|econn(?:refused|reset)|etimedout|enoent
  unable to connect to the server|error (?:from server|response from daemon)|the connection to the server|did you specify the right host or port|was refused|will retry|giving up
  operation cannot be fulfilled on|the object has been modified|please apply your changes to the latest version and try again
  (?:连接|連線|連接|请求|請求|操作|调用|執行|执行|启动|啟動|系统|系統|内部|未知|网络|網路|服务器?)?(?:失[败敗]|[错錯][误誤]|[异異]常|[超逾][时時]|被拒[绝絕])|[请請]稍[后後][重再][试試]`.replace(
    /\n\s*/g,
    "|",
  ),
  "gi",
);
