import { baseUrl } from "../address";
import { fileName } from "../lessons/lesson";
import { saveFile } from "../ui/api";
import { type Results, resultsCsv } from "./results";

export function saveResults(title: string, results: Results): void {
  saveFile(fileName(title, "csv"), new Blob([resultsCsv(results, baseUrl())], { type: "text/csv" }));
}
