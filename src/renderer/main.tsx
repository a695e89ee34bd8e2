import '@mantine/core/styles.css';
import 'leaflet/dist/leaflet.css';
import './styles.css';
import { MantineProvider } from '@mantine/core';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { parseLocale } from '../core/wording/locale';
import { listen } from './api/events';
import { showLocale } from './api/locale';
import { queries } from './api/queries';
import { App } from './shell/App';
import { colourVariables, theme } from './ui/theme';

const nonce = document.querySelector<HTMLMetaElement>('meta[property="csp-nonce"]')?.nonce ?? '';

showLocale(parseLocale(document.documentElement.dataset.locale ?? ''));
void listen();

createRoot(document.getElementById('root') as HTMLElement).render(
  <MantineProvider
    theme={theme}
    cssVariablesResolver={colourVariables}
    defaultColorScheme="auto"
    getStyleNonce={() => nonce}
  >
    <QueryClientProvider client={queries}>
      <App />
    </QueryClientProvider>
  </MantineProvider>,
);
