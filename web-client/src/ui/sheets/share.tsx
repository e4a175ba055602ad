import "./share.css";

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";

import { baseUrl } from "../../address";
import { playing } from "../../lessons/state";
import { session } from "../../page";
import type { Incoming, Size } from "../../stream/messages";
import { fetchOrRefuse, messageOf, saveFile } from "../api";
import { CopyField } from "../copy";
import { useMessage, useTicks } from "../hooks";
import { icons } from "../icons";
import { embedSnippet, isPictureSize, largestPictureSide, previewUrl, shrunkTo, snapshotUrl } from "../share-text";
import { SheetButton } from "../sheet";
import { Button, Choice, Field, Problem, Section } from "../widgets";
import { ShareFrame } from "./share-frame";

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

const previewSide = 480;
const previewPeriodMs = 2000;

/** The picture as this screen shows it. A follower's has the shape of the teacher's. */
function screenSize(): Size {
  const { clientWidth, clientHeight, width, height } = session.canvas;
  const own = { width: clientWidth * devicePixelRatio, height: clientHeight * devicePixelRatio };
  return shrunkTo(session.presenter.scale === 1 ? own : { width, height }, largestPictureSide);
}

const onlyHere = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

function pageUrl(link: string): string {
  const sources = new URLSearchParams([...new URLSearchParams(location.search)].filter(([name]) => name === "src"));
  return `${baseUrl()}${sources.has("src") ? `?${sources.toString()}` : ""}#${link}`;
}

const chatUrl = (link: string): string => previewUrl(baseUrl(), link);

function SizeChoice({ size, onChange }: { size: Size; onChange: (size: Size) => void }): JSX.Element {
  const options = [[screenSize(), "This screen"] as const, ...sizes];
  const preset = options.find(([{ width, height }]) => width === size.width && height === size.height);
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
      <div class="thirds">
        <Choice label="Size" options={options} value={preset?.[0]} onChange={onChange} />
      </div>
      <div class="line">
        <Field label="Width">{side("width")}</Field>
        <Field label="Height">{side("height")}</Field>
      </div>
    </>
  );
}

/** It follows the view, at a pace that costs the server little. */
function Preview({ link, size, moment }: { link: string; size: Size; moment: string }): JSX.Element | null {
  const { width, height } = shrunkTo(size, previewSide);
  const ticks = useTicks(previewPeriodMs);
  const [shown, setShown] = useState<string>();
  const [loading, setLoading] = useState(false);
  const src = useMemo(
    () => session.url("snapshot.jpg", { view: link, width: String(width), height: String(height) }),
    [ticks, moment, width, height],
  );
  useLayoutEffect(() => {
    if (loading || src === shown) return;
    setLoading(true);
    const image = Object.assign(new Image(), { src });
    image.onload = () => {
      setShown(src);
      setLoading(false);
    };
    image.onerror = () => setTimeout(() => setLoading(false), previewPeriodMs);
  }, [src, loading]);
  return shown ? <img src={shown} alt="Preview of the picture" /> : null;
}

interface PictureProps {
  link: string;
  latest: () => Promise<string>;
  size: Size;
  onSize: (size: Size) => void;
  /** Without it, the picture is not for other sites. */
  description?: string;
}

function Picture({ link, latest, size, onSize, description }: PictureProps): JSX.Element {
  const [saving, setSaving] = useState(false);
  const [problem, setProblem] = useState<string>();
  const save = async (): Promise<void> => {
    setSaving(true);
    setProblem(undefined);
    try {
      const query = { view: await latest(), width: String(size.width), height: String(size.height) };
      saveFile("orrery.png", await (await fetchOrRefuse(session.url("snapshot.png", query))).blob());
    } catch (error) {
      setProblem(messageOf(error));
    }
    setSaving(false);
  };
  const valid = isPictureSize(size);
  const snippet = (view: string): string =>
    embedSnippet(snapshotUrl(baseUrl(), view, size, "jpg"), size, description ?? "");
  return (
    <>
      <Section title="Picture">
        <SizeChoice size={size} onChange={onSize} />
        <Problem text={valid ? problem : `Each side must be a whole number from 1 to ${largestPictureSide}.`} />
        <Button
          look="filled"
          icon={icons.download}
          label={saving ? "Drawing…" : "Save as PNG"}
          disabled={!valid}
          onClick={() => saving || void save()}
        />
        <SheetButton sheet="video" look="filled" icon={icons.video} label="Save a video" />
      </Section>
      {valid && description !== undefined && (
        <Section title="For a web page">
          <CopyField what="HTML" text={snippet(link)} latest={() => latest().then(snippet)} />
        </Section>
      )}
    </>
  );
}

/** A draft or a file has no address. */
function KioskLink(): JSX.Element | null {
  const { name, packed } = playing.value ?? {};
  if (!name && !packed) return null;
  const lesson = name ? `?name=${encodeURIComponent(name)}` : `#${packed ?? ""}`;
  return (
    <Section title="This lesson on a kiosk">
      <CopyField what="kiosk link" text={`${baseUrl()}kiosk${lesson}`} />
    </Section>
  );
}

/** A view with no clock has no `subject`. */
export function Share({ subject, children }: { subject?: string; children: ComponentChildren }): JSX.Element {
  const [links, setLinks] = useState<Links>();
  const [moment, setMoment] = useState<keyof Links>("fixed");
  const ask = (): void => session.send({ type: "share" });
  const [size, setSize] = useState(screenSize);
  useMessage("links", setLinks);
  useMessage("state", ask);
  useLayoutEffect(ask, [session.status.value]);

  // Without a connection there is still the last settled link.
  const link = links?.[moment] ?? session.link;
  const latest = async (): Promise<string> => (await session.links())[moment];
  const scene = session.scene.value?.name;
  // A city's pictures are closed to other sites.
  const isPublic = scene !== "city";
  const description = subject && moment !== "fixed" ? `${subject} ${moment}, drawn by Orrery.` : session.description.value;
  return (
    <>
      <div class="share-preview">
        {links && isPictureSize(size) && <Preview link={link} size={size} moment={moment} />}
      </div>
      {subject && (
        <div class="section">
          <Choice label="When" options={scene === "space" ? moments : moments.slice(0, 2)} value={moment} onChange={setMoment} />
          <p class="quiet">{momentHints[moment]}</p>
        </div>
      )}
      <Section title="Link">
        <CopyField what="link" text={pageUrl(link)} latest={() => latest().then(pageUrl)} look="primary" />
        {onlyHere && <p class="quiet">This address works only on this computer.</p>}
        {children}
        {"share" in navigator && (
          <Button
            look="filled"
            icon={icons.share}
            label="Send to someone"
            // It must be called within the press, so the link is asked for as that begins.
            onPointerDown={ask}
            onClick={() => void navigator.share({ url: pageUrl(link) }).catch(() => undefined) /* The user changed their mind. */}
          />
        )}
      </Section>
      {!onlyHere && isPublic && (
        <Section title="For a chat, with a preview">
          <CopyField what="chat link" text={chatUrl(link)} latest={() => latest().then(chatUrl)} />
        </Section>
      )}
      <Picture
        link={link}
        latest={latest}
        size={size}
        onSize={setSize}
        description={isPublic ? description : undefined}
      />
      <ShareFrame link={link} latest={latest} description={description} />
      <KioskLink />
    </>
  );
}
