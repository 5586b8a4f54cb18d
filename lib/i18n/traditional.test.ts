import { expect, test } from "vitest";
import { toTraditional } from "./traditional";

test.each([
  ["会优先尝试", "會優先嘗試"],
  ["集群的镜像权限和内存参数", "叢集的映像檔權限和記憶體參數"],
  ["凭据与证书", "認證資訊與憑證"],
  ["只读账号只读到了一部分，最多只有一个", "唯讀帳號只讀到了一部分，最多只有一個"],
  ["通过代理时无法通过认证", "透過代理時無法通過驗證"],
  ["它会报错，报错信息一出现就告警", "它會回報錯誤，錯誤訊息一出現就警示"],
  ["第 {line} 行第 {column} 列", "第 {line} 行第 {column} 欄"],
  ["删除“软件”", "刪除「軟體」"],
  ["运行 `echo 集群`：\n```text\n“镜像”\n```\n镜像", "執行 `echo 集群`：\n```text\n“镜像”\n```\n映像檔"],
])("%j is %j", (simplified, traditional) => {
  expect(toTraditional(simplified)).toBe(traditional);
});
