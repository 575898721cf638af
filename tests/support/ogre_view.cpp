// Loads a DotScene with Ogre's own plugin, and saves what its first camera sees.
//
//     ogre-view MEDIA SCENE PICTURE.png
#include <Ogre.h>
#include <OgreCodec.h>

#include <iostream>

static void render(const std::string &media, const std::string &file, const std::string &picture) {
    Ogre::LogManager logs;
    logs.createLog("", true, true, true)->setLogDetail(Ogre::LL_LOW);
    Ogre::Root root("", "", "");
    for (const char *plugin :
         {"RenderSystem_GL", "Codec_STBI", "Plugin_ParticleFX", "Plugin_DotScene"})
        root.loadPlugin(std::string(PLUGINS "/") + plugin);
    root.setRenderSystem(root.getAvailableRenderers().front());
    root.initialise(false);
    Ogre::RenderWindow *window = root.createRenderWindow("view", 640, 360, false);

    auto &resources = Ogre::ResourceGroupManager::getSingleton();
    for (const char *folder : {"", "/levels", "/meshes", "/materials", "/textures"})
        resources.addResourceLocation(media + folder, "FileSystem");
    resources.addResourceLocation("/usr/share/OGRE/Media/ShadowVolume", "FileSystem",
                                  Ogre::RGN_INTERNAL);
    resources.initialiseAllResourceGroups();
    resources.setWorldResourceGroupName(Ogre::RGN_DEFAULT);

    Ogre::SceneManager *scene = root.createSceneManager();
    scene->setShadowTechnique(Ogre::SHADOWTYPE_STENCIL_ADDITIVE);
    Ogre::Codec::getCodec("scene")->decode(resources.openResource(file), scene->getRootSceneNode());
    Ogre::Camera *camera = scene->getCameras().begin()->second;
    if (const char *fov = std::getenv("FOV")) // this version of the plugin does not read it
        camera->setFOVy(Ogre::Radian(std::stof(fov)));
    for (const auto &item : scene->getMovableObjects("Light")) {
        // Before 1.12.12, the plugin takes cone angles for degrees.
        auto *light = static_cast<Ogre::Light *>(item.second);
        if (OGRE_VERSION < 0x010C0C && light->getType() == Ogre::Light::LT_SPOTLIGHT)
            light->setSpotlightRange(Ogre::Radian(light->getSpotlightInnerAngle().valueDegrees()),
                                     Ogre::Radian(light->getSpotlightOuterAngle().valueDegrees()));
    }
    // The plugin leaves the background to the program; an export makes it the ambient colour.
    window->addViewport(camera)->setBackgroundColour(scene->getAmbientLight());
    root.renderOneFrame();
    root.renderOneFrame();
    window->writeContentsToFile(picture);
}

int main(int count, char **arguments) {
    try {
        if (count != 4)
            throw std::invalid_argument("usage: ogre-view MEDIA SCENE PICTURE.png");
        render(arguments[1], arguments[2], arguments[3]);
    } catch (const std::exception &error) {
        std::cerr << error.what() << "\n";
        return 1;
    }
    return 0;
}
