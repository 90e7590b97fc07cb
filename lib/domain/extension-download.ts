/** The built extension, as a ZIP to unpack and load. Public. */
export const EXTENSION_DOWNLOAD_PATH = '/downloads/sereno-chrome.zip';
