import { defineMessages } from "@/lib/i18n/message";
import { Problem } from "@/lib/i18n/problem";

const say = defineMessages("accounts", {
  badPassword: {
    en: "A password has {least} to {most} characters.",
    "zh-Hans": "密码长度须为 {least} 到 {most} 个字符。",
  },
});

export const PASSWORD_LENGTH = { least: 10, most: 256 };

export async function hashNewPassword(password: string): Promise<string> {
  if (password.length < PASSWORD_LENGTH.least || password.length > PASSWORD_LENGTH.most) {
    throw new Problem("invalid", say.badPassword(PASSWORD_LENGTH));
  }
  const { hashPassword } = await import("better-auth/crypto");
  return hashPassword(password);
}

/** It takes as long without a hash, so that the time does not tell whether there is such an account. */
export async function isPassword(password: string, hash: string | undefined): Promise<boolean> {
  const { hashPassword, verifyPassword } = await import("better-auth/crypto");
  if (hash !== undefined) return verifyPassword({ password, hash });
  await hashPassword(password);
  return false;
}
