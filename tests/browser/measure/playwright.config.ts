import tests from "../playwright.config";

export default { ...tests, testMatch: "folders.ts", outputDir: "../test-results" };
