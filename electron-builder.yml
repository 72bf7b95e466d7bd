# Read by `npm run package`, which first builds dist/ and finds Electron.
appId: app.riffle.desktop
productName: Riffle
copyright: The Riffle contributors
artifactName: ${productName}-${version}-${os}-${arch}.${ext}
publish: null

directories:
  output: release
  buildResources: packaging

# Besides these come the `dependencies` of package.json, which are the native packages. All others are in the bundles.
files:
  - dist/app/*
  - dist/renderer/*
  - packaging/window-icon.png
  - "!dist/*/{.stamp.json,licenses.md}"
  # Electron does not run on musl.
  - "!**/node_modules/**/*-musl{,/**}"
extraResources:
  - { from: LICENSE, to: licenses/riffle.txt }
  - { from: packaging/notices.md, to: licenses/notices.md }
  - { from: dist/app/licenses.md, to: licenses/app.md }
  - { from: dist/renderer/licenses.md, to: licenses/window.md }
# No `electronLanguages`: Chromium takes the user's locale, and so the decimal comma, only if it has that language's file.

# The native packages come built, against Node-API. The system's loader cannot read an archive, and DuckDB's addon
# finds its library beside it.
npmRebuild: false
asarUnpack: "**/*.{node,so,dylib,dll}"

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  # The window has no cookies, and encrypting them would ask for the keychain at every first start.
  enableCookieEncryption: false
  # Changing a fuse breaks the signature without which Apple silicon runs nothing.
  resetAdHocDarwinSignature: true

fileAssociations:
  - ext: riffle
    name: Riffle workspace
    description: Riffle workspace
    mimeType: application/x-riffle-workspace
    role: Editor
    rank: Owner

mac:
  target: [dmg, zip]
  category: public.app-category.developer-tools
  hardenedRuntime: true
  extendInfo:
    NSLocalNetworkUsageDescription: Riffle connects to the brokers and servers that you name.

win:
  target: [nsis, zip]
nsis:
  oneClick: false
  # electron-builder registers a file association only in an installation for all users.
  perMachine: true
  allowToChangeInstallationDirectory: true

linux:
  target: [AppImage, deb, tar.gz]
  # `riffle` is the command line, which npm installs.
  executableName: riffle-desktop
  syncDesktopName: true
  category: Development
  maintainer: The Riffle contributors
  synopsis: A desktop stream explorer
