# `make docs` first gathers docs/, spec/ and schemas/ into docs_dir. That takes the place of a
# plugin, so that another builder can make the same site.
site_name: mobee-proto
site_description: The wire of the mobee agent market, exact and checkable
docs_dir: build/docs
site_dir: site
strict: true
use_directory_urls: false
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn
theme:
  name: material
  font: false
  icon:
    logo: material/swap-horizontal-circle
  features:
    - content.code.copy
    - navigation.footer
    - navigation.sections
    - navigation.tabs
    - search.highlight
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: { icon: material/weather-night, name: Switch to dark }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: { icon: material/weather-sunny, name: Switch to light }
extra_css: [site.css]
extra_javascript: [site.mjs]
markdown_extensions:
  - attr_list
  - pymdownx.highlight: { pygments_lang_class: true }
  - pymdownx.superfences
  - tables
  - toc: { permalink: true, toc_depth: 3 }
nav:
  - Home: index.md
  - Guides:
      - Validate events: validate.md
      - Validate over HTTP: serve.md
      - Use the codecs: codecs.md
      - Use an SDK: sdks.md
      - Audit a market: audit.md
      - Gate your CI:
          - gate.md
          - action.md
          - pre-commit.md
      - Test your implementation:
          - conformance.md
          - adapter-protocol.md
      - Run a buyer and a seller:
          - trade.md
          - localnet.md
          - homes.md
          - relays.md
          - own-roles.md
          - test-roles.md
  - Specification:
      - Overview: spec/index.md
      - One trade, byte by byte: spec/trade.md
      - spec/glossary.md
      - Events:
          - spec/envelope.md
          - spec/profiles.md
          - spec/messages.md
          - spec/version-2.md
      - The steps of a trade:
          - spec/signatures.md
          - spec/delivery.md
          - spec/payment.md
          - spec/lifecycle.md
          - spec/award-and-accept.md
      - Roles:
          - spec/buyer.md
          - spec/seller.md
          - spec/observer.md
          - spec/relays.md
          - spec/security.md
          - spec/roles-under-test.md
      - Further features:
          - spec/content.md
          - spec/sessions.md
          - spec/later-kinds.md
      - Background:
          - spec/schemas.md
          - spec/evolution.md
          - spec/deployed.md
  - Reference:
      - reference/commands.md
      - reference/rules.md
      - reference/kinds.md
      - reference/values.md
      - reference/states.md
      - reference/schemas.md
      - reference/scenarios.md
      - Checklists: reference/traceability.md
      - Profiles:
          - mobee-0: reference/mobee-0.md
          - maxplayer-1: reference/maxplayer-1.md
          - maxplayer-2: reference/maxplayer-2.md
          - mobee-0-legacy: reference/mobee-0-legacy.md
          - mobee-dvm: reference/mobee-dvm.md
          - reference/differences.md
  - Project:
      - performance.md
      - architecture.md
      - development.md
