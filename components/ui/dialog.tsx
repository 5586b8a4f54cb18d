"use client";

import { X } from "lucide";
import { type ReactNode, useEffect, useId, useRef } from "react";
import { createPortal } from "react-dom";
import { useTranslations } from "use-intl";
import { Button } from "./button";

interface DialogProps {
  title: string;
  className?: string;
  onClose: () => void;
  children: ReactNode;
}

/** Open while it is mounted. The browser's own dialog holds the focus, answers Escape, and gives the focus back. */
export function Dialog({ title, className = "max-w-md", onClose, children }: DialogProps): ReactNode {
  const t = useTranslations("common");
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useEffect(() => {
    dialog.current?.showModal();
    // Left to itself, the browser begins on Close.
    dialog.current?.querySelector<HTMLElement>("input:not([type=hidden]), select, textarea")?.focus();
  }, []);

  return createPortal(
    <dialog
      ref={dialog}
      aria-labelledby={id}
      onClose={onClose}
      className={`card m-auto w-[calc(100%-1.5rem)] text-ink shadow-2xl backdrop:bg-[#000]/50 ${className}`}
    >
      <div className="flex items-center justify-between gap-4 border-b py-3 pr-3 pl-5">
        <h2 id={id} className="section-title min-w-0">
          {title}
        </h2>
        <Button icon={X} className="button-quiet shrink-0" onClick={() => dialog.current?.close()}>
          {t("close")}
        </Button>
      </div>
      {children}
    </dialog>,
    document.body,
  );
}
