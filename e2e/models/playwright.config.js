import { defineConfig } from "@playwright/test";
import ordinary from "../playwright.config.js";

export default defineConfig({
  ...ordinary,
  testMatch: "*.model.js",
  outputDir: "../test-results/models",
  timeout: 900_000,
  workers: 1,
});
