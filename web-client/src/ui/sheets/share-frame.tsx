import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { baseUrl } from "../../address";
import type { AboutFrame } from "../../embed/about";
import { CopyField } from "../copy";
import { useAnswer } from "../hooks";
import { frameSnippet } from "../share-text";
import { Field, Section } from "../widgets";

interface FrameProps {
  link: string;
  latest: () => Promise<string>;
  description: string;
}

function whoMayFrame(sites: string[]): string | undefined {
  if (sites.includes("*")) return undefined;
  if (sites.length > 0) return `It shows on ${sites.join(", ")}.`;
  return "It shows on another site once this server is started with --frame-ancestors and that site's address.";
}

/** A class's code does not open a frame, so a pupil on a private server is offered none. */
export function ShareFrame({ link, latest, description }: FrameProps): JSX.Element | null {
  const server = useAnswer<AboutFrame>("api/embed").body;
  const [key, setKey] = useState("");
  if (!server) return null;
  const snippet = (view: string): string => frameSnippet(baseUrl(), view, description, key.trim());
  const sites = whoMayFrame(server.frameAncestors);
  return (
    <Section title="For a web page, to explore">
      <CopyField what="iframe" text={snippet(link)} latest={() => latest().then(snippet)} />
      {sites && <p class="quiet">{sites}</p>}
      {server.private && (
        <>
          <Field label="Access key, if readers are not to be asked for it">
            {(id) => <input id={id} autocomplete="off" value={key} onInput={(event) => setKey(event.currentTarget.value)} />}
          </Field>
          {key.trim() && <p class="quiet">Whoever can see that page can then use all of this server.</p>}
        </>
      )}
    </Section>
  );
}
