import { defineMessages } from "@/lib/i18n/message";

export const say = defineMessages("writeUp", {
  notFound: { en: "There is no such write-up.", "zh-Hans": "找不到这篇文章。" },
  noSuchRevision: { en: "There is no such revision.", "zh-Hans": "找不到该修订版本。" },
  noOriginal: { en: "This write-up has no original text.", "zh-Hans": "这篇文章没有原文。" },
  noSuchFinding: { en: "This run has no such finding.", "zh-Hans": "本次检查中没有该问题。" },
  tooLarge: {
    en: "A write-up can hold {limit, number} MB at most.",
    "zh-Hans": "一篇文章不能超过 {limit, number} MB。",
  },
  noteTooLong: {
    en: "A note can hold {limit, number} characters at most. Longer text makes a write-up.",
    "zh-Hans": "备注不能超过 {limit, number} 个字符。更长的内容请写成团队文章。",
  },
  inFolder: {
    en: "This is kept in the server's cases folder. Change it there.",
    "zh-Hans": "该内容保存在服务器的案例目录中，请在那里修改。",
  },
  overlap: {
    en: "{name} has changed the same place, in revision {theirs, number}. Your text is kept as revision {yours, number}. Join the two, and save with theirs as `baseRevision`.",
    "zh-Hans":
      "{name} 在修订 {theirs, number} 中修改了同一处。你的内容已保存为修订 {yours, number}。请合并两者，并以对方的修订号作为 `baseRevision` 再次保存。",
  },
  movedOn: {
    en: "{name} has saved since. Read those changes before you publish.",
    "zh-Hans": "{name} 在此之后保存过。请先查看这些修改，再发布。",
  },
  busy: {
    en: "Too many people are saving this at once. Try again.",
    "zh-Hans": "同时保存的人太多，请重试。",
  },
  archived: { en: "It is archived. Restore it first.", "zh-Hans": "这篇文章已归档，请先恢复。" },
  archiveFirst: {
    en: "Only an archived write-up can be deleted.",
    "zh-Hans": "只有已归档的文章才能删除。",
  },
  slugTaken: {
    en: "A built-in case now has the address {slug}. Export the write-up of that name and import it, to give it another.",
    "zh-Hans": "地址 {slug} 已被内置案例占用。请导出同名文章再导入，以获得新的地址。",
  },
  damaged: {
    en: "The published revision of {slug} is damaged. Restore an earlier one, and publish it.",
    "zh-Hans": "{slug} 已发布的修订已损坏。请恢复较早的修订并重新发布。",
  },
  builtInOnly: {
    en: "Notes go on built-in articles, and {slug} is not one.",
    "zh-Hans": "备注只能加在内置文章上，而 {slug} 不是内置文章。",
  },
  noFiles: { en: "The request holds no file.", "zh-Hans": "请求中没有文件。" },
  badZip: { en: "This zip is damaged or encrypted.", "zh-Hans": "该 zip 文件已损坏或已加密。" },
  tooMuch: {
    en: "One import takes {files, number} files and {megabytes, number} MB at most. Nothing was imported.",
    "zh-Hans": "一次最多导入 {files, number} 个文件、{megabytes, number} MB。本次未导入任何内容。",
  },
  unreadable: {
    en: "Casebook failed to read this, through a fault of its own. The server's log has the details.",
    "zh-Hans": "Casebook 自身出错，未能读取该内容。详情见服务器日志。",
  },
});
