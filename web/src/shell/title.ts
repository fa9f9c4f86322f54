// What the open rule is called.

import { computed } from "@preact/signals";
import { choices } from "../engine/facts";
import { current } from "../keeping/session";
import { form } from "../settings/forms";

export const title = computed(
  () => form.value?.title?.value || choices.value?.title || current.value.name,
);
