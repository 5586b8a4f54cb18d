import { z } from "zod";
import { resealWithin, seal } from "@/lib/access/seal";
import {
  adoptSecret,
  fingerprintOf,
  keyFor,
  loadSecret,
  setSecretAside,
  SHORTEST_SECRET,
} from "@/lib/access/secret";
import { newToken } from "@/lib/access/tokens";
import { defineMessages } from "@/lib/i18n/message";
import { Problem } from "@/lib/i18n/problem";
import { readSettingGroup } from "@/lib/setting-group";
import { readSettings } from "@/lib/settings";
import { changeSecret, findSecretCheck, overwriteSecretCheck } from "@/lib/store/sealed-values";
import { audit, operatorOf } from "./audit";
import { FORMER_KEY_OWNER, verifySecret } from "./secret-check";

const say = defineMessages("rotateSecret", {
  CASEBOOK_NEW_SECRET: { en: "16 characters or more", "zh-Hans": "至少 16 个字符" },
  newSecretRequired: {
    en: "The secret comes from `CASEBOOK_SECRET`, which Casebook cannot change. Give the new one in `CASEBOOK_NEW_SECRET`; `openssl rand -base64 32` makes one.",
    "zh-Hans":
      "密钥来自 `CASEBOOK_SECRET`，Casebook 无法修改它。请通过 `CASEBOOK_NEW_SECRET` 提供新密钥，可用 `openssl rand -base64 32` 生成。",
  },
  same: {
    en: "The database is already under the secret in `CASEBOOK_NEW_SECRET`. Nothing was changed.",
    "zh-Hans": "数据库使用的已经是 `CASEBOOK_NEW_SECRET` 中的密钥。未做任何改动。",
  },
  overtaken: {
    en: "Someone else changed the secret meanwhile. This command changed nothing.",
    "zh-Hans": "密钥刚刚已被他人更换。本命令未做任何改动。",
  },
});

const newSecretSetting = z.object({ CASEBOOK_NEW_SECRET: z.string().min(SHORTEST_SECRET).optional() });

export interface Rotation {
  resealed: number;
  /** Values under some other secret, which were left as they were. */
  unreadable: number;
  /** Where the old secret is now, if it was kept in a file. */
  formerFile?: string;
}

/** Whenever it is cut off, the database is wholly under one secret, and that secret is to hand. */
export async function rotateSecret(): Promise<Rotation> {
  const isInFile = readSettings().secret === undefined;
  const given = readSettingGroup(newSecretSetting, say).CASEBOOK_NEW_SECRET;
  if (given === undefined && !isInFile) throw new Problem("invalid", say.newSecretRequired());
  const secret = given ?? newToken();
  const [fingerprint, key] = [fingerprintOf(secret), keyFor("sealing", secret)];
  if ((await findSecretCheck())?.fingerprint === fingerprint) throw new Problem("conflict", say.same());
  await verifySecret();

  const former = loadSecret();
  if (isInFile) setSecretAside(secret);
  const formerKey = seal(keyFor("sealing").toString("hex"), FORMER_KEY_OWNER, key);
  const tally = { resealed: 0, unreadable: 0 };
  const isChanged = await changeSecret(fingerprintOf(former), { fingerprint, formerKey }, async (cell) => {
    const { text, resealed, unreadable } = resealWithin(cell.text, cell.firstOwners, key);
    if (resealed > 0) await cell.replace(text);
    tally.resealed += resealed;
    tally.unreadable += unreadable;
  });
  if (!isChanged) throw new Problem("conflict", say.overtaken());
  adoptSecret(fingerprint);
  const formerFile = isInFile ? setSecretAside(former) : undefined;
  await audit(operatorOf("rotate-secret"), "database.secret-rotated", { details: tally });
  return { ...tally, formerFile };
}

/** Goes on under the secret that is there now. What the lost one sealed stays as it is, in case it turns up. */
export async function giveUpLostSecret(): Promise<void> {
  await overwriteSecretCheck(fingerprintOf(loadSecret()));
  await audit(operatorOf("rotate-secret"), "database.secret-rotated", { details: { secretLost: true } });
}
