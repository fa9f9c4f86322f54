// The ways to hand a rule to someone else.

import { current } from "../keeping/session";
import { pageWith } from "../sharing/copy";
import { linkTo, pack } from "../sharing/link";
import { needsOwnRules, questionFields } from "../sharing/question";
import { copy, download } from "../sharing/save";
import { saveFile } from "../keeping/opening";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { messageOf } from "../ui/notices";
import { useReply } from "../ui/useReply";
import { closeDialog } from "./view";

/** Forums and mail programs are apt to cut a link that is longer than this. */
const LONG_LINK = 8000;

function Copyable({ what, text, primary }: { what: string; text: string; primary?: boolean }) {
  return (
    <div class="copyable">
      <input
        type="text"
        readOnly
        aria-label={what}
        value={text}
        onFocus={(event) => event.currentTarget.select()}
      />
      <button class={primary ? "primary" : undefined} onClick={() => void copy(what, text)}>
        <Icon name="copy" />
        Copy {what.toLowerCase()}
      </button>
    </div>
  );
}

function Ways({ packed }: { packed: string }) {
  const link = linkTo(packed, questionFields());
  const compactLink = `${linkTo(packed)}&view=compact`;
  const address = compactLink.replaceAll("&", "&amp;").replaceAll('"', "%22");
  const frame = `<iframe src="${address}" title="The odds of this rule" width="100%" height="800" style="border:0"></iframe>`;
  const saveCopy = () => download(`${current.value.name}.html`, "text/html", pageWith(packed));
  return (
    <div class="stack loose">
      <section class="stack tight">
        <h3>A link</h3>
        <p class="hint">
          The whole rule is inside the link, which opens on the tab that you are on. Nothing is
          uploaded.
        </p>
        <Copyable what="Link" text={link} primary />
        {needsOwnRules() && (
          <p class="hint caution">
            Your other rules are not in the link, so its results will leave them out.
          </p>
        )}
        {location.protocol === "file:" && (
          <p class="hint caution">
            This page is a file on your device, so its links work only here. To pass the rule on,
            send one of the files below.
          </p>
        )}
        {link.length > LONG_LINK && (
          <p class="hint caution">This link is long, and a forum may cut it. A file is safer.</p>
        )}
      </section>
      <section class="stack tight">
        <h3>In a blog</h3>
        <p class="hint">
          Paste this into a post’s HTML, and readers can move the sliders and see the answer.{" "}
          <a href={compactLink} target="_blank" rel="noreferrer">
            See how it looks
          </a>
        </p>
        <Copyable what="Code" text={frame} />
      </section>
      <section class="stack tight">
        <h3>As a file</h3>
        <p class="hint">A copy of the workbench opens with this rule in any browser, offline.</p>
        <div class="buttons">
          <button onClick={saveCopy}>
            <Icon name="download" />
            Workbench with this rule
          </button>
          <button onClick={saveFile}>
            <Icon name="download" />
            The rule alone (.toml)
          </button>
        </div>
      </section>
    </div>
  );
}

export function ShareDialog() {
  const { value, error } = useReply(() => pack(current.value), [current.value]);
  return (
    <Dialog title="Share this rule" onClose={closeDialog}>
      {value !== undefined && <Ways packed={value} />}
      {error !== undefined && <p class="refusal">{messageOf(error)}</p>}
    </Dialog>
  );
}
