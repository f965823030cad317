site_name: transform-interp
site_dir: build/site
strict: true
hooks:
  - .ci/site_pages.py
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn
theme:
  name: readthedocs
  highlightjs: false  # Pygments colours the code, and knows schedules
markdown_extensions:
  - tables
  - toc: {permalink: true}
  - pymdownx.highlight: {noclasses: true}
  - pymdownx.superfences

nav:
  - Overview: index.md
  - A kernel and a schedule:
      - tutorial.md
      - drafts.md
      - editors.md
      - language.md
      - pipelines.md
      - reductions.md
      - library.md
      - tuning.md
      - profile.md
      - embedding.md
  - On a GPU:
      - gpu.md
      - gpu-memory.md
      - gpu-registers.md
      - gpu-rows.md
      - gpu-hopper.md
      - gpu-simulator.md
      - gpu-performance.md
  - A PyTorch model:
      - models.md
      - model-schedule.md
      - weights.md
  - Your own compiler:
      - accelerators.md
      - integration.md
      - passes.md
      - foreign-ops.md
      - memories.md
      - dma.md
      - estimate.md
      - bare-metal.md
      - transform-dialect.md
      - plugins.md
  - Reference:
      - statements.md
      - cli.md
      - api.md
      - limits.md
      - performance.md
      - glossary.md
  - Working on the project:
      - CONTRIBUTING.md
      - architecture.md
