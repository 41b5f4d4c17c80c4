import { createTheme, type CSSVariablesResolver } from "@mantine/core";

const tint = (color: string) => `color-mix(in srgb, ${color} 12%, var(--mantine-color-body))`;

export const theme = createTheme({
  colors: {
    brand: [
      "#e9f8f4",
      "#d0f0e8",
      "#a3e1d2",
      "#72d2ba",
      "#4cc4a7",
      "#26a98b",
      "#119179",
      "#0b7a66",
      "#086554",
      "#044d40",
    ],
  },
  primaryColor: "brand",
  primaryShade: 7,
  defaultRadius: "md",
  respectReducedMotion: true,
  components: {
    Code: { defaultProps: { bg: "var(--coffer-code)" } },
    Drawer: { defaultProps: { closeButtonProps: { "aria-label": "Close" } } },
    Notification: { defaultProps: { closeButtonProps: { "aria-label": "Close" } } },
    Modal: { defaultProps: { closeButtonProps: { "aria-label": "Close" } }, styles: { title: { fontWeight: 650 } } },
  },
  headings: { fontWeight: "650", sizes: { h1: { fontSize: "1.625rem" }, h2: { fontSize: "1.125rem" } } },
});

// Mantine's own dimmed text is too faint for WCAG AA.
export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    "--mantine-color-dimmed": "#5f6871",
    "--mantine-color-placeholder": "#6c757d",
    "--mantine-color-error": "var(--mantine-color-red-9)",
    "--mantine-color-yellow-light-color": "var(--coffer-caution)",
    "--coffer-code": "var(--mantine-color-gray-1)",
    "--coffer-page": "var(--mantine-color-gray-0)",
    "--coffer-good": "#086554",
    "--coffer-caution": "#855000",
    "--coffer-bad": "#b42323",
    "--coffer-busy": "#175ea3",
    "--coffer-plain": "#495057",
  },
  dark: {
    "--mantine-color-text": "#e4e4e4",
    "--mantine-color-dimmed": "#a3a3a3",
    "--mantine-color-placeholder": "#9c9c9c",
    "--mantine-color-error": "var(--mantine-color-red-4)",
    "--mantine-color-brand-light": "var(--mantine-color-brand-9)",
    "--mantine-color-brand-light-hover": "var(--mantine-color-brand-8)",
    "--mantine-color-red-light": tint("var(--mantine-color-red-5)"),
    "--mantine-color-red-light-color": "var(--coffer-bad)",
    "--mantine-color-yellow-light": tint("var(--mantine-color-yellow-5)"),
    "--mantine-color-yellow-light-color": "var(--coffer-caution)",
    "--coffer-code": "var(--mantine-color-dark-6)",
    "--coffer-page": "var(--mantine-color-dark-8)",
    "--coffer-good": "#72d2ba",
    "--coffer-caution": "var(--mantine-color-yellow-4)",
    "--coffer-bad": "#ff9d9d",
    "--coffer-busy": "#8ec8fb",
    "--coffer-plain": "#c4c4c4",
  },
});
