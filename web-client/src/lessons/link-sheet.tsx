import "../classroom/classroom.css";

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { baseUrl } from "../address";
import { session } from "../page";
import { messageOf, request } from "../ui/api";
import { CopyField } from "../ui/copy";
import { type Qr, QrCode } from "../ui/qr-code";
import { Problem } from "../ui/widgets";
import { lessonFile, untitled } from "./lesson";
import { handout } from "./state";

interface LessonLink {
  url: string;
  shortUrl: string | null;
  reachable: boolean;
  qr: Qr | null;
}

/** The link and the QR code of a lesson of one's own. */
export function LinkSheet(): JSX.Element {
  const lesson = handout.value;
  const live = session.connection.phase.value === "live";
  const [{ link, problem }, setAnswer] = useState<{ link?: LessonLink; problem?: string }>({});
  useEffect(() => {
    if (!lesson || !live) return;
    request<LessonLink>(session.url("api/lesson-link", { page: baseUrl() }), {
      method: "POST",
      body: lessonFile(lesson).text,
    }).then(
      (made) => setAnswer({ link: made }),
      (error: unknown) => setAnswer({ problem: messageOf(error) }),
    );
  }, [lesson, live]);
  return (
    <div class="invite lesson-link">
      {link?.qr && <QrCode qr={link.qr} label="QR code of the lesson's link" />}
      <div class="stack roomy">
        <p class="directions">
          <strong dir="auto">{lesson?.title.trim() ? lesson.title : untitled}</strong>
          It opens playing, and marks itself.
        </p>
        <Problem text={problem} />
        {link && <CopyField what="link" text={link.url} />}
        {link && (
          <p class="quiet">The link holds the whole lesson, answers and all. After a change, hand out the new one.</p>
        )}
        {link?.shortUrl && <CopyField what="short link" text={link.shortUrl} />}
        {link?.shortUrl && <p class="quiet">The short link and the QR code are for a copy that this server keeps.</p>}
        {link && !link.qr && <p>This lesson is too long for a QR code. Send its link, or split it in two.</p>}
        {link && !link.reachable && (
          <p class="problem" role="alert">
            Only this computer can open this link. For others, start Orrery with <code>scripts/run --class</code>, or in
            Docker give it <code>--public-url</code>.
          </p>
        )}
      </div>
    </div>
  );
}
