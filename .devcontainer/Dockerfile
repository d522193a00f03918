# cdplab with its compilers, for amd64 and arm64. From the folder above this one:
#   docker build -t cdplab -f .devcontainer/Dockerfile .
#   docker run --rm -it -v "$PWD":/course cdplab
FROM condaforge/miniforge3

# The launcher makes this environment from environment.yml.
ENV CDPLAB_CONDA=/opt/cdplab
COPY . /opt/source
RUN bash /opt/source/cdplab --version \
 && /opt/cdplab/env/bin/meson install -C /opt/source/build --no-rebuild --quiet \
 && rm -r /opt/source/build \
 && conda clean --all --yes
ENV CDPLAB_CUDA=/opt/cdplab/env

# The debugger's extension, where VS Code and Codespaces look for theirs.
RUN for editor in .vscode-server .vscode-remote; do \
      mkdir -p "$HOME/$editor/extensions" \
      && cp -r /opt/source/.vscode/extensions/cdplab "$HOME/$editor/extensions/" || exit; \
    done

WORKDIR /course
RUN cdplab completion bash >>/etc/bash.bashrc && cdplab doctor
CMD ["bash"]
