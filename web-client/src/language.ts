import { computed } from "@preact/signals-core";

import { stored } from "./ui/storage";

/** From the menu. Empty leaves it to the address, and then to the browser. */
export const chosenLanguage = stored("language", "");

const asked = new URLSearchParams(location.search).get("lang")?.replace("_", "-");
const isTag = (tag?: string): boolean => /^[a-z]{2,3}(-[a-z\d]{1,8})*$/i.test(tag ?? "");

/** Of the sky's names. */
export const language = computed(() => [chosenLanguage.value, asked, navigator.language].find(isTag) ?? "en");
