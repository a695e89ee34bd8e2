// The Electron shell: window, menu, protocol and permissions. All behaviour is behind createApp's handler.

import { dirname, join, resolve } from 'node:path';
import { app, BrowserWindow, dialog, Menu, nativeTheme, protocol, session } from 'electron';
import { translate } from '../core/wording/translate';
import { type App, createApp } from './api/handler';
import { describeError } from './describe-error';
import { menuTemplate } from './menu';
import { dataHome } from './projects/store';

const SCHEME = 'mainstay';
const ORIGIN = `${SCHEME}://app`;

function openWindow(project?: string): void {
  const window = new BrowserWindow({
    width: 1366,
    height: 820,
    minWidth: 1000,
    minHeight: 620,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1b1f24' : '#ffffff',
    // The spellchecker would fetch dictionaries.
    webPreferences: { sandbox: true, contextIsolation: true, nodeIntegration: false, spellcheck: false },
  });
  void window.loadURL(`${ORIGIN}/${project ? `#/${project}/overview` : ''}`);
}

function lockDownSession(): void {
  const { defaultSession } = session;
  defaultSession.setSpellCheckerEnabled(false);
  defaultSession.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  defaultSession.setPermissionCheckHandler(() => false);
  defaultSession.webRequest.onBeforeRequest(({ url }, answer) =>
    answer({ cancel: !url.startsWith(`${ORIGIN}/`) && !/^(blob|data|devtools):/.test(url) }),
  );
  defaultSession.on('will-download', (_event, item) =>
    item.setSaveDialogOptions({ defaultPath: join(app.getPath('documents'), item.getFilename()) }),
  );
}

protocol.registerSchemesAsPrivileged([
  { scheme: SCHEME, privileges: { standard: true, secure: true, stream: true, supportFetchAPI: true } },
]);
app.enableSandbox();
const home = resolve(dataHome());
const launchFolder = process.cwd();
// The working directory is arbitrary, and GDAL needs one on the same drive as the app.
process.chdir(dirname(app.getPath('exe')));

app.on('web-contents-created', (_event, contents) => {
  contents.on('will-navigate', (event) => event.preventDefault());
  contents.on('will-attach-webview', (event) => event.preventDefault());
  contents.setWindowOpenHandler(() => ({ action: 'deny' }));
});

app.on('window-all-closed', () => {
  if (process.platform !== 'darwin') app.quit();
});

// A worker thread cannot be relied on to load from inside the archive, so the installers unpack the build beside it.
const built = new URL(new URL('..', import.meta.url).href.replace('/app.asar/', '/app.asar.unpacked/'));

function start(): App {
  const handler = createApp(home, built, app.getLocale());
  const showMenu = (screens: string[]) =>
    Menu.setApplicationMenu(
      Menu.buildFromTemplate(menuTemplate(screens, (command) => handler.events.publish({ type: 'menu', command }))),
    );
  lockDownSession();
  protocol.handle(SCHEME, handler.fetch);
  showMenu([]);
  // The page names its screens whenever it is worded, so the menu follows the language too.
  handler.events.listen((event) => event.type === 'screens' && showMenu(event.labels));
  app.on('will-quit', () => void handler.close());
  return handler;
}

// Not awaited at the top level: Electron emits "ready" only after this module has finished loading.
const started = app.requestSingleInstanceLock() ? app.whenReady().then(start) : undefined;

/** Brings up the window, on the project in the file if one is named. */
async function show(path?: string): Promise<void> {
  const handler = await started;
  if (!handler) return app.quit();
  const project =
    path &&
    (await handler.openFile(path).catch((error) => dialog.showErrorBox('Mainstay', translate(describeError(error)))));
  const [window] = BrowserWindow.getAllWindows();
  if (!window) return openWindow(project || undefined);
  if (window.isMinimized()) window.restore();
  window.focus();
}

function fileAmong(args: string[], folder: string): string | undefined {
  const name = args.find((arg) => /\.mainstay$/i.test(arg));
  return name && resolve(folder, name);
}

app.on('second-instance', (_event, args, folder) => void show(fileAmong(args, folder)));
app.on('activate', () => void show());
app.on('open-file', (event, path) => {
  event.preventDefault();
  void show(path);
});
void show(fileAmong(process.argv, launchFolder));
