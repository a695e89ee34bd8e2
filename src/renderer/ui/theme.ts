import { type CSSVariablesResolver, createTheme, useComputedColorScheme } from '@mantine/core';
import { DARK, LIGHT, type Palette } from '../../core/charts/palette';

const small = { defaultProps: { size: 'xs' } };

export const theme = createTheme({
  primaryColor: 'blue',
  primaryShade: { light: 9, dark: 8 },
  defaultRadius: 'sm',
  fontFamily: 'system-ui, "Segoe UI", "Noto Sans", sans-serif',
  fontSizes: { xs: '12px', sm: '13px', md: '14px', lg: '16px', xl: '20px' },
  colors: {
    dark: [
      DARK.text,
      '#bcc5d0',
      DARK.muted,
      '#6b7786',
      '#434c58',
      DARK.grid,
      '#262b32',
      DARK.background,
      '#16191d',
      '#111316',
    ],
  },
  components: {
    Button: small,
    Checkbox: small,
    NativeSelect: small,
    SegmentedControl: small,
    Select: small,
    MultiSelect: small,
    Switch: small,
    TextInput: small,
    Text: { defaultProps: { size: 'sm' } },
  },
});

function variables({ text, muted, grid, accent }: Palette, sunken: string, chosen: string): Record<string, string> {
  return {
    '--mantine-color-text': text,
    '--mantine-color-dimmed': muted,
    '--mantine-color-placeholder': muted,
    '--mantine-color-anchor': accent,
    '--line': grid,
    '--accent': accent,
    '--sunken': sunken,
    '--chosen': chosen,
  };
}

export const colourVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: variables(LIGHT, '#f6f8fa', '#e3eefa'),
  dark: variables(DARK, '#16191d', '#24364a'),
});

export function usePalette(): Palette {
  return useComputedColorScheme('light', { getInitialValueInEffect: false }) === 'dark' ? DARK : LIGHT;
}
