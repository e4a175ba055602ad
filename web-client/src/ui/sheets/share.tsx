import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { baseUrl } from "../../address";
import { session } from "../../page";
import type { Incoming, Size } from "../../stream/messages";
import { fetchOrRefuse, messageOf, saveFile } from "../api";
import { CopyField } from "../copy";
import { useMessage } from "../hooks";
import { icons } from "../icons";
import { embedSnippet, isPictureSize, largestPictureSide, previewUrl, snapshotUrl } from "../share-text";
import { Button, Choice, Field, Problem, Section } from "../widgets";

type Links = Incoming["links"];

const moments = [
  ["fixed", "This moment"],
  ["now", "Always now"],
  ["tonight", "Tonight"],
] as const;

const momentHints: Record<keyof Links, string> = {
  fixed: "Opens at the date and time you see.",
  now: "Opens at whatever time it is then.",
  tonight: "Opens when it is next dark here.",
};

const sizes: readonly (readonly [Size, string])[] = [
  [{ width: 1280, height: 720 }, "Small"],
  [{ width: 1920, height: 1080 }, "HD"],
  [{ width: 3840, height: 2160 }, "4K"],
  [{ width: 1080, height: 1080 }, "Square"],
];

const onlyHere = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

function pageUrl(link: string): string {
  const sources = new URLSearchParams([...new URLSearchParams(location.search)].filter(([name]) => name === "src"));
  return `${baseUrl()}${sources.has("src") ? `?${sources.toString()}` : ""}#${link}`;
}

function SizeChoice({ size, onChange }: { size: Size; onChange: (size: Size) => void }): JSX.Element {
  const preset = sizes.find(([{ width, height }]) => width === size.width && height === size.height);
  const side = (name: keyof Size) => (id: string) => (
    <input
      id={id}
      type="number"
      min={1}
      max={largestPictureSide}
      value={size[name] || ""}
      onInput={(event) => onChange({ ...size, [name]: Number(event.currentTarget.value) })}
    />
  );
  return (
    <>
      <Choice label="Size" options={sizes} value={preset?.[0]} onChange={onChange} />
      <div class="line">
        <Field label="Width">{side("width")}</Field>
        <Field label="Height">{side("height")}</Field>
      </div>
    </>
  );
}

function Picture({ link, description }: { link: string; description: string }): JSX.Element {
  const [size, setSize] = useState<Size>({ width: 1920, height: 1080 });
  const [saving, setSaving] = useState(false);
  const [problem, setProblem] = useState<string>();
  const save = async (): Promise<void> => {
    setSaving(true);
    setProblem(undefined);
    try {
      const query = { view: link, width: String(size.width), height: String(size.height) };
      saveFile("orrery.png", await (await fetchOrRefuse(session.url("snapshot.png", query))).blob());
    } catch (error) {
      setProblem(messageOf(error));
    }
    setSaving(false);
  };
  const valid = isPictureSize(size);
  return (
    <>
      <Section title="Picture">
        <SizeChoice size={size} onChange={setSize} />
        <Problem text={valid ? problem : `Each side must be a whole number from 1 to ${largestPictureSide}.`} />
        <Button
          look="filled"
          icon={icons.download}
          label={saving ? "Drawing…" : "Save as PNG"}
          disabled={!valid}
          onClick={() => saving || void save()}
        />
      </Section>
      {valid && (
        <Section title="For a web page">
          <CopyField what="HTML" text={embedSnippet(snapshotUrl(baseUrl(), link, size, "jpg"), size, description)} />
        </Section>
      )}
    </>
  );
}

/** A view with no clock has no `subject`. */
export function Share({ subject, children }: { subject?: string; children: ComponentChildren }): JSX.Element {
  const [links, setLinks] = useState<Links>();
  const [moment, setMoment] = useState<keyof Links>("fixed");
  const ask = (): void => session.send({ type: "share" });
  useMessage("links", setLinks);
  useLayoutEffect(ask, [session.status.value]);

  // Without a connection there is still the last settled link.
  const link = links?.[moment] ?? session.link;
  const url = pageUrl(link);
  const description = subject && moment !== "fixed" ? `${subject} ${moment}, drawn by Orrery.` : session.description.value;
  return (
    <>
      {subject && (
        <div class="section">
          <Choice label="When" options={moments} value={moment} onChange={setMoment} />
          <p class="quiet">{momentHints[moment]}</p>
        </div>
      )}
      <Section title="Link">
        <CopyField what="link" text={url} look="primary" />
        {onlyHere && <p class="quiet">This address works only on this computer.</p>}
        {children}
        {"share" in navigator && (
          <Button
            look="filled"
            icon={icons.share}
            label="Send to someone"
            onClick={() => void navigator.share({ url }).catch(() => undefined) /* The user changed their mind. */}
          />
        )}
      </Section>
      {!onlyHere && (
        <Section title="For a chat, with a preview">
          <CopyField what="chat link" text={previewUrl(baseUrl(), link)} />
        </Section>
      )}
      <Picture link={link} description={description} />
    </>
  );
}
